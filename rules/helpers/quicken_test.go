package helpers

import "testing"

func TestQuicken(t *testing.T) {
	for source, want := range map[string]string{
		`$sh.Fd[1].Path = "$($sh.Name): $in.At"`:         `$sh["Fd"][1].Path = "$($sh["Name"]): $in.At"`,
		`$HostLink.Busy.Count; $Utf8.GetBytes($shell.A)`: `$global:HostLink["Busy"].Count; $global:Utf8.GetBytes($shell.A)`,
		`$sh.Clone(); $sh.Count; $sh..$sh; $sh.`:         `$sh.Clone(); $sh.Count; $sh..$sh; $sh.`,
		"$global:Utf8 = $\n# Tables: $In\n$in.At":        "$global:Utf8 = $\n# Tables: $In\n$in[\"At\"]",
	} {
		if got := quicken(source); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", source, got, want)
		}
	}
}
