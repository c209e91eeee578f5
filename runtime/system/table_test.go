package system

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestTableHoldsThisProcess(t *testing.T) {
	table, err := readTable()
	at := slices.IndexFunc(table, func(e entry) bool { return e.pid == os.Getpid() })
	if err != nil || at < 0 {
		t.Fatalf("not found among %d processes: %v", len(table), err)
	}
	me, err := identity("")
	if err != nil {
		t.Fatal(err)
	}
	e := table[at]
	if e.parent != os.Getppid() || e.name != "system.test" || e.uid != me[0] || !slices.Equal(e.args[1:], os.Args[1:]) {
		t.Errorf("got %+v", e)
	}
	if age := time.Since(e.started); age < -time.Minute || age > time.Hour {
		t.Errorf("started %v ago", age)
	}
}

func TestLineageStopsAtAReusedID(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	table := []entry{{pid: 4, parent: 8, started: at(3)}, {pid: 8, parent: 12, started: at(2)}, {pid: 12, parent: 4, started: at(9)}}
	if got := slices.Sorted(maps.Keys(lineage(table, 4))); !slices.Equal(got, []int{4, 8}) {
		t.Errorf("got %v", got)
	}
}

func TestJobsShowAsBashWouldHaveThem(t *testing.T) {
	for script, want := range map[string]string{
		"declare -- secret=1\nsleep 5": "sleep 5",
		"nohup nice tail -f log":       "tail -f log",
		"nohup node server.js":         "bash",
		"{ make; echo done; }":         "bash",
	} {
		e := entry{args: append(strings.Fields("pips run --mode=auto --dialect=bash --checked --"), script)}
		if e.showAsJob(); strings.Join(e.args, " ") != want {
			t.Errorf("%q shows as %q, want %q", script, e.args, want)
		}
	}
}

func TestArgumentsCannotForgeALine(t *testing.T) {
	if got := oneLine("é\n1\x1b[2J\x00"); got != "é 1?[2J?" {
		t.Errorf("got %q", got)
	}
}
