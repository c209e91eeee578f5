package system

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"pips/rules"
	"pips/rules/ps"
)

// entry is one process. What the system does not tell is empty.
type entry struct {
	pid, parent, group, session int
	uid, user, terminal, state  string
	nice                        int
	started                     time.Time
	name                        string
	args                        []string
}

// Processes returns a record for each process, in the order of their ids. Its fields, between NULs,
// are those that the Get-Processes helper names. The hosts, given by id, count as pips's own, with their keeper.
func Processes(hosts []string) ([]string, error) {
	table, err := readTable()
	slices.SortFunc(table, func(a, b entry) int { return a.pid - b.pid })
	own := lineage(table, os.Getpid())
	for _, host := range hosts {
		id, _ := strconv.Atoi(host)
		maps.Copy(own, lineage(table, id))
	}
	records := make([]string, len(table))
	for i, e := range table {
		e.showAsJob()
		records[i] = strings.Join([]string{
			strconv.Itoa(e.pid), strconv.Itoa(e.parent), strconv.Itoa(e.group), strconv.Itoa(e.session),
			e.uid, cmp.Or(e.user, e.uid, "?"), cmp.Or(e.terminal, "?"), e.state, strconv.Itoa(e.nice),
			strconv.FormatInt(max(e.started.UnixMilli(), 0), 10), strconv.FormatBool(own[e.pid]),
			oneLine(e.name), oneLine(strings.Join(e.args, " ")),
		}, "\x00")
	}
	return records, err
}

// showAsJob names a pips that runs a background list after the utility that it stands for, such as
// sleep, or else after the subshell that bash would have there. The list is its script's last line.
func (e *entry) showAsJob() {
	if len(e.args) != 7 || !slices.Equal(e.args[1:6], strings.Fields("run --mode=auto --dialect=bash --checked --")) {
		return
	}
	script := e.args[6]
	words := ps.Literals(strings.Fields(script[strings.LastIndexByte(script, '\n')+1:]))
	e.name, e.args = "bash", []string{"bash"}
	for len(words) > 0 {
		command := rules.Lookup(words[0].Text)
		if command == nil || command.Builtin || command.Native {
			return
		}
		call, err := command.Parse(words[0].Text, words[1:])
		if err != nil || len(call.Nested()) == 0 {
			e.name, e.args = words[0].Text, nil
			for _, word := range words {
				e.args = append(e.args, word.Text)
			}
			return
		}
		words = call.Nested()
	}
}

// lineage returns a process and its ancestors. A "parent" that is younger has only reused the id.
func lineage(table []entry, pid int) map[int]bool {
	byID := map[int]entry{}
	for _, e := range table {
		byID[e.pid] = e
	}
	line := map[int]bool{pid: true}
	for child := byID[pid]; ; {
		parent, found := byID[child.parent]
		if !found || line[parent.pid] || parent.started.After(child.started) {
			return line
		}
		line[parent.pid], child = true, parent
	}
}

// oneLine keeps another process's words from forging a line or steering the terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return ' '
		case !strconv.IsGraphic(r):
			return '?'
		}
		return r
	}, text)
}
