package system

import (
	"strings"
	"time"
)

// Process is a row of the system's table of processes. What the system does not tell is empty.
type Process struct {
	Pid, Parent, Session int
	// Ended marks one whose parent has yet to collect it.
	Ended   bool
	Started time.Time
	Args    []string
}

// Table returns every process.
func Table() ([]Process, error) {
	table, err := readTable()
	rows := make([]Process, len(table))
	for i, e := range table {
		// A process whose first thread has ended shows as a zombie while its others run.
		ended := strings.HasPrefix(e.state, "Z") && !strings.Contains(e.state, "l")
		rows[i] = Process{Pid: e.pid, Parent: e.parent, Session: e.session, Ended: ended, Started: e.started, Args: e.args}
	}
	return rows, err
}
