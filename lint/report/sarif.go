package report

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"pips/lint"
	"pips/lint/catalog"
)

type object = map[string]any

func text(s string) object { return object{"text": s} }

// message doubles braces, which in a result's text stand for arguments.
func message(s string) object {
	return text(strings.ReplaceAll(strings.ReplaceAll(s, "{", "{{"), "}", "}}"))
}

// sarifLog returns a SARIF 2.1.0 log. A file that could not be checked is a notification.
func sarifLog(results []lint.Result) object {
	var rules []object
	for i := range catalog.Rules {
		r := &catalog.Rules[i]
		rules = append(rules, object{"id": r.Name, "shortDescription": message(r.Summary), "fullDescription": message(r.Why), "help": message(r.Explain())})
	}
	found, troubles := []object{}, []object{}
	for path, f := range findings(results) {
		region := object{"startLine": f.From.Line, "startColumn": f.From.Column, "endLine": f.To.Line, "endColumn": f.To.Column}
		found = append(found, object{
			"ruleId": f.Rule, "ruleIndex": slices.IndexFunc(rules, func(r object) bool { return r["id"] == f.Rule }),
			"level": f.Severity.String(), "message": message(f.Summary()),
			"locations": []object{{"physicalLocation": object{"artifactLocation": artifact(path), "region": region}}},
		})
	}
	for _, r := range results {
		if r.Err != nil {
			troubles = append(troubles, object{
				"level": "error", "message": message(r.Err.Error()),
				"locations": []object{{"physicalLocation": object{"artifactLocation": artifact(r.Path)}}},
			})
		}
	}
	return object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "pips", "rules": rules}},
			"invocations": []object{{"executionSuccessful": len(troubles) == 0, "toolExecutionNotifications": troubles}},
			"columnKind":  "unicodeCodePoints",
			"results":     found,
		}},
	}
}

func artifact(path string) object {
	address := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/")
	}
	return object{"uri": address.String()}
}
