package main

import (
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// apart starts a command with no console, as an agent does.
func apart() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS}
}

func exitStatus(state *os.ProcessState) int { return state.ExitCode() }
