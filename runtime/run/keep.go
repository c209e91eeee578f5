package run

import (
	"os"
	"time"

	"pips/runtime/host"
)

// Keep is the whole life of a keeper of warm hosts.
func Keep(address, powerShell string, idle time.Duration) error {
	return host.Keep(address, host.Options{PowerShell: powerShell, Env: os.Environ(), Idle: idle}, nil)
}
