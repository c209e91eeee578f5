package workflow

import (
	"strings"

	"go.yaml.in/yaml/v4"
)

// azure looks for steps at any depth, since stages, deployments and templates all hold them.
// An alias is not followed: its anchor is visited where it stands.
func (f *finder) azure(node *yaml.Node, on system) {
	if pool := get(node, "pool"); pool != nil && node.Kind == yaml.MappingNode {
		on = systemOf(scalar(get(pool, "vmImage")))
	}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 1 && isStepList(node.Content[i-1].Value) {
			for _, step := range items(child) {
				f.azureStep(resolve(step), on)
			}
		}
		f.azure(child, on)
	}
}

// isStepList accepts steps, preSteps, and the ${{ if }} that may stand among them.
func isStepList(key string) bool {
	return strings.HasSuffix(strings.ToLower(key), "steps") || strings.HasPrefix(key, "${{")
}

func (f *finder) azureStep(step *yaml.Node, on system) {
	if condition := scalar(get(step, "condition")); strings.Contains(condition, "Agent.OS") {
		if named := strings.Contains(condition, "Windows_NT"); named == strings.Contains(condition, "ne(") {
			on = "Linux"
		}
	}
	env := get(step, "env")
	f.add(step, get(step, "pwsh"), "pwsh", on, env)
	f.add(step, get(step, "powershell"), "powershell", on, env)
	f.add(step, get(step, "bash"), "bash", on)
	if inputs := get(step, "inputs"); strings.HasPrefix(strings.ToLower(scalar(get(step, "task"))), "powershell@") {
		shell := "powershell"
		if strings.EqualFold(scalar(get(inputs, "pwsh")), "true") {
			shell = "pwsh"
		}
		f.add(inputs, get(inputs, "script"), shell, on, env)
	}
}
