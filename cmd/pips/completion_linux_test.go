package main

import "testing"

func TestCompletionInBash(t *testing.T) {
	u := userWithAJob(t)
	u.Write("script.sh", "")
	screen := u.Tmux("bash", "--rcfile", u.Write("rc", `PS1='> '; HISTFILE=; eval "$(pips completion bash)"`))
	screen.Expect(">")
	screen.Expect("> pips job log jabc --follow", "pips jo", "Tab", "lo", "Tab", "j", "Tab", "--fo", "Tab")
	screen.Expect("> pips run --mode=hint -f script.sh", "C-u", "pips run --mode=h", "Tab", "-f scr", "Tab")
}
