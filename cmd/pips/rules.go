package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/natefinch/atomic"

	"pips/dsl"
	"pips/lint/catalog"
	"pips/rules"
)

type rulesCommand struct {
	List  rulesListCommand  `cmd:"" help:"List the rules, with what each gives and an example."`
	Show  rulesShowCommand  `cmd:"" help:"Print a rule, or a command with its rules."`
	Check rulesCheckCommand `cmd:"" help:"Report every problem in rule files."`
	Fmt   rulesFmtCommand   `cmd:"" help:"Lay rule files out in the standard way."`
}

func (*rulesCommand) Help() string {
	return `Examples:

    pips rules show head
    pips rules check rules/tac.rules
    pips rules fmt --check rules/*.rules`
}

type rulesListCommand struct{}

func (rulesListCommand) Run() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RULE\tGIVES\tEXAMPLE")
	for _, command := range rules.Commands() {
		for _, rule := range command.Rules {
			fmt.Fprintf(table, "%s\t%s\t%s\n", rule.Name, strings.Join(rule.Kinds(), ", "), rule.Match[0])
		}
	}
	for _, rule := range &catalog.Rules {
		fmt.Fprintf(table, "%s\tlint finding\t%s\n", rule.Name, rule.Summary)
	}
	return table.Flush()
}

type rulesShowCommand struct {
	Name string `arg:"" help:"A rule's name, or a command's."`
}

func (c *rulesShowCommand) Run() error {
	var places []rules.Place
	var texts []string
	if finding := catalog.Lookup(c.Name); finding != nil {
		texts = append(texts, finding.Explain())
	}
	if command := rules.Lookup(c.Name); command != nil {
		places = append(places, command.Source)
		for _, rule := range command.Rules {
			places = append(places, rule.Source)
		}
	} else if command, rule := rules.Find(c.Name); rule != nil {
		places = append(places, command.Source, rule.Source)
	} else if texts == nil {
		return fmt.Errorf("no rule or command is named %q; see pips rules list", c.Name)
	}
	for _, place := range places {
		texts = append(texts, fmt.Sprintf("# rules/%s:%d\n%s\n", place.File, place.Line, place.Text()))
	}
	_, err := os.Stdout.WriteString(strings.Join(texts, "\n"))
	return err
}

type rulesCheckCommand struct {
	Files []string `arg:"" name:"file" help:"Rule files. They join the built-in ones, and replace those of the same name."`
}

func (c *rulesCheckCommand) Run() error {
	if root := sourceTree(); root != "" {
		return c.checkWithGo(root)
	}
	sources, err := dsl.Overlay(rules.Sources(), "*.rules", c.Files)
	if err != nil {
		return err
	}
	var problems dsl.Problems
	dsl.Check(dsl.Parse(sources, &problems), &problems)
	fmt.Fprintln(os.Stderr, "pips: Go functions are checked only in pips's source tree, with Go installed")
	return reportProblems(problems, sources)
}

// checkWithGo leaves the check to the generator, since linking Go's type checker would slow every start of pips.
func (c *rulesCheckCommand) checkWithGo(root string) error {
	generator := exec.Command("go", slices.Concat([]string{"run", "pips/cmd/pipsgen", "-root", root, "-check", "--"}, c.Files)...)
	var complaints strings.Builder
	generator.Stderr = &complaints
	report, err := generator.Output()
	if len(report) > 0 {
		fmt.Print(string(report))
		return exitStatus(1)
	}
	if err != nil {
		return errors.New(strings.TrimSuffix(complaints.String(), "\nexit status 1\n"))
	}
	return nil
}

// sourceTree returns the folder of pips's own source, where the working folder is in it and Go is installed.
func sourceTree() string {
	module, _ := exec.Command("go", "list", "-m", "-f", "{{.Path}} {{.Dir}}").Output() // no output is no module
	if root, ok := strings.CutPrefix(strings.TrimSpace(string(module)), "pips "); ok {
		return root
	}
	return ""
}

func reportProblems(problems dsl.Problems, sources []dsl.Source) error {
	if len(problems) == 0 {
		return nil
	}
	fmt.Print(problems.Report(sources))
	return exitStatus(1)
}

type rulesFmtCommand struct {
	Check bool     `help:"Change nothing: list the files that would change, and fail if there are any."`
	Files []string `arg:"" name:"file" help:"Rule files."`
}

func (c *rulesFmtCommand) Run() error {
	sources, err := dsl.ReadFiles(c.Files)
	if err != nil {
		return err
	}
	var problems dsl.Problems
	for _, source := range sources {
		switch formatted := dsl.Format(source, &problems); {
		case formatted == source.Text:
		case c.Check:
			problems.Add(source.At(0), "not formatted; run pips rules fmt")
		default:
			target, unresolved := filepath.EvalSymlinks(source.Name)
			if unresolved != nil {
				return unresolved
			}
			err = errors.Join(err, atomic.WriteFile(target, strings.NewReader(formatted)))
		}
	}
	if found := reportProblems(problems, sources); err == nil {
		return found
	}
	return err
}
