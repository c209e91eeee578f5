package workflow

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// maxCombinations is well above the 256 jobs to which GitHub limits a matrix.
const maxCombinations = 4096

// combination is the values of one job of a matrix, by lower-case key. It is nil where they are not known.
type combination map[string]*yaml.Node

func combinationOf(node *yaml.Node) combination {
	c := combination{}
	for key, value := range entries(node) {
		c[strings.ToLower(key)] = value
	}
	return c
}

func combinations(matrix *yaml.Node) []combination {
	axes := combinationOf(matrix)
	include, exclude := axes["include"], axes["exclude"]
	delete(axes, "include")
	delete(axes, "exclude")
	all := product(axes)
	for _, item := range items(exclude) {
		unwanted := combinationOf(item)
		all = slices.DeleteFunc(all, func(c combination) bool { return c.agrees(unwanted, unwanted) })
	}
	original := len(all)
	for _, item := range items(include) {
		extra, added := combinationOf(item), false
		for _, c := range all[:original] {
			if c.agrees(extra, axes) {
				maps.Copy(c, extra)
				added = true
			}
		}
		if !added {
			all = append(all, extra)
		}
	}
	if len(all) == 0 {
		return []combination{nil}
	}
	return all
}

func product(axes combination) []combination {
	if len(axes) == 0 {
		return nil
	}
	all := []combination{{}}
	for _, key := range slices.Sorted(maps.Keys(axes)) {
		values := items(axes[key])
		if values == nil { // an expression, which stays unknown
			values = []*yaml.Node{axes[key]}
		}
		var grown []combination
		for _, c := range all {
			for _, value := range values[:min(len(values), maxCombinations-len(grown))] {
				next := maps.Clone(c)
				next[key] = resolve(value)
				grown = append(grown, next)
			}
		}
		all = grown
	}
	return all
}

// agrees reports whether c has the other's value for each key that the other and among both have.
func (c combination) agrees(other, among combination) bool {
	for key, value := range other {
		if among[key] != nil && !contains(c[key], value) {
			return false
		}
	}
	return true
}

// contains compares a value with a pattern, which may name only some keys of a map.
func contains(value, pattern *yaml.Node) bool {
	for key, wanted := range entries(pattern) {
		if words(get(value, key)) != words(wanted) {
			return false
		}
	}
	return value != nil && words(value) == words(pattern)
}
