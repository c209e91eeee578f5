package report

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"pips/lint"
	"pips/lint/snippet"
)

func printed(t *testing.T, format, path, text string, others ...lint.Result) string {
	t.Helper()
	outcome, err := lint.Fix(snippet.PowerShellScript, text, lint.Options{}, lint.NoFixes)
	var out bytes.Buffer
	if err == nil {
		err = Write(&out, format, append(others, lint.Result{Path: path, Outcome: outcome}), false)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// violations checks a log against the schema of SARIF 2.1.0, which is a string in go-sarif's source.
// That package's own Validate sees only a copy, with its defaults filled in.
func violations(t *testing.T, log string) []gojsonschema.ResultError {
	t.Helper()
	folder, err := exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	if err != nil {
		t.Fatal(err)
	}
	code, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	result, err := gojsonschema.Validate(gojsonschema.NewBytesLoader(bytes.Split(code, []byte("`"))[1]), gojsonschema.NewStringLoader(log))
	if err != nil {
		t.Fatal(err)
	}
	return result.Errors()
}

func TestSARIF(t *testing.T) {
	log := printed(t, "sarif", "my scripts/a.ps1", "\n'é'; echo ${A:-b}", lint.Result{Path: "b.yml", Err: errors.New("malformed")})
	report, err := sarif.FromString(log)
	if found := violations(t, log); err != nil || len(found) > 0 {
		t.Fatal(err, found)
	}
	run := report.Runs[0]
	result := run.Results[0]
	place := result.Locations[0].PhysicalLocation
	if *place.ArtifactLocation.URI != "my%20scripts/a.ps1" || *place.Region.StartLine != 2 || *place.Region.StartColumn != 11 ||
		*run.Tool.Driver.Rules[result.RuleIndex].ID != "parameter-expansion" || *run.Invocations[0].ExecutionSuccessful {
		t.Errorf("the log is wrong:\n%s", log)
	}
	for right, wrong := range map[string]string{`"level": "error"`: `"level": "fatal"`, `"startLine": 2`: `"startLine": 0`, `"ruleId"`: `"ruleName"`} {
		if len(violations(t, strings.ReplaceAll(log, right, wrong))) == 0 {
			t.Errorf("a log with %s passes", wrong)
		}
	}
	if found := violations(t, printed(t, "sarif", "a.ps1", "ls")); len(found) > 0 {
		t.Errorf("with no findings: %v", found)
	}
}

func TestTextFromFilesStaysText(t *testing.T) {
	for _, format := range []string{"full", "concise", "github", "json", "sarif"} {
		out := printed(t, format, "a\n::error::\x1b[2J.ps1", "export A='\x1b[2J\n::error::b'")
		if strings.Contains(out, "\x1b") || strings.Contains(out, "\n::error::") || !strings.Contains(out, "export") {
			t.Errorf("%s prints %q", format, out)
		}
	}
}

func TestCaretStandsUnderWideCharacters(t *testing.T) {
	const want = "  1 | '日本'; a >/dev/null\n    |            ^^^^^^^^^\n"
	if got := printed(t, "full", "a.ps1", "'日本';\ta >/dev/null"); !strings.Contains(got, want) {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}
