package dsl_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pips/dsl"
)

func check(sources ...dsl.Source) dsl.Problems {
	var problems dsl.Problems
	dsl.Check(dsl.Parse(sources, &problems), &problems)
	return problems
}

func read(tb testing.TB, pattern string) []dsl.Source {
	tb.Helper()
	sources, err := dsl.ReadSources(os.DirFS(".."), pattern)
	if err != nil || len(sources) == 0 {
		tb.Fatalf("reading %s: %v", pattern, err)
	}
	return sources
}

// Each line with a mistake ends in "# want WORDS". A missing or an extra problem fails.
func TestEveryProblemIsReportedAtOnce(t *testing.T) {
	source := read(t, "dsl/testdata/mistakes.rules")[0]
	for _, text := range []string{source.Text, "\uFEFF" + strings.ReplaceAll(source.Text, "\n", "\r\n")} {
		said := map[int]string{}
		for _, problem := range check(dsl.Source{Name: source.Name, Text: text}) {
			said[problem.Pos.Line] += problem.Message + "\n"
		}
		for i, line := range strings.Split(source.Text, "\n") {
			if _, want, marked := strings.Cut(line, "# want "); marked != (said[i+1] != "") || !strings.Contains(said[i+1], want) {
				t.Errorf("line %d: %s\ngot %q", i+1, line, said[i+1])
			}
		}
	}
}

func TestReportShowsTheLine(t *testing.T) {
	source := dsl.Source{Name: "a.rules", Text: "command a {\n    option n: number -n\n}\n"}
	want := "a.rules:2:12: unknown type number; the types are int, text, path and command\n        option n: number -n\n               ^\n"
	if diff := cmp.Diff(want, check(source).Report([]dsl.Source{source})); diff != "" {
		t.Error(diff)
	}
}

func TestFormatRestoresTheRules(t *testing.T) {
	indentation := regexp.MustCompile(`(?m)^    (option|operand|exact|match|skip|idiom) +`)
	for _, source := range read(t, "rules/*.rules") {
		var problems dsl.Problems
		untidy := dsl.Source{Name: source.Name, Text: indentation.ReplaceAllString(source.Text, "\t$1 ")}
		if diff := cmp.Diff(source.Text, dsl.Format(untidy, &problems)); diff != "" || len(problems) > 0 {
			t.Errorf("%s; run pips rules fmt\n%s%s", filepath.Base(source.Name), diff, problems.Report(nil))
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(read(f, "dsl/testdata/mistakes.rules")[0].Text)
	f.Add(read(f, "rules/seq.rules")[0].Text)
	f.Fuzz(func(t *testing.T, text string) {
		source := dsl.Source{Name: "a.rules", Text: text}
		_ = check(source).Report([]dsl.Source{source})
		var problems dsl.Problems
		source.Text = dsl.Format(source, &problems)
		if again := dsl.Format(source, &problems); again != source.Text {
			t.Errorf("formatting twice changes %q to %q", source.Text, again)
		}
	})
}
