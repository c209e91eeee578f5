package system

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

func readTable() ([]entry, error) {
	all, err := unix.SysctlKinfoProcSlice("kern.proc.all")
	table := make([]entry, len(all))
	for i, p := range all {
		e := entry{
			pid: int(p.Proc.P_pid), parent: int(p.Eproc.Ppid), group: int(p.Eproc.Pgid), uid: strconv.Itoa(int(p.Eproc.Ucred.Uid)),
			state: string("?IRSTZ"[min(max(p.Proc.P_stat, 0), 5)]), nice: int(p.Proc.P_nice),
			started: time.Unix(p.Proc.P_starttime.Unix()), name: unix.ByteSliceToString(p.Proc.P_comm[:]),
		}
		e.session, _ = unix.Getsid(e.pid)
		e.user, e.args = userName(e.uid), arguments(e.pid)
		if p.Eproc.Tdev != -1 {
			e.terminal = fmt.Sprintf("ttys%03d", unix.Minor(uint64(p.Eproc.Tdev)))
		}
		table[i] = e
	}
	return table, err
}

// arguments reads a count, the program's path, some NULs, and then the arguments.
func arguments(pid int) []string {
	data, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil || len(data) < 4 {
		return nil
	}
	_, rest, _ := strings.Cut(string(data[4:]), "\x00")
	words := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	return words[:min(len(words), int(binary.NativeEndian.Uint32(data)))]
}

func memory() (uint64, error) { return unix.SysctlUint64("hw.memsize") }
