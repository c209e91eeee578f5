// Pips runs bash through PowerShell, and finds bash where PowerShell will have to run it.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/alecthomas/kong"
)

// statusRefused is the exit status when pips refuses or fails.
const statusRefused = 125

// command is one subcommand. Only the chosen one's grammar is built, which keeps start-up short.
type command struct {
	name, summary string
	// grammar is a kong struct with a Run() error method, on itself or on its subcommands.
	grammar any
	// trouble is the exit status for bad flags and other errors.
	trouble int
}

func commands() []command {
	return []command{
		{"run", "Run a command line: bash is translated, PowerShell runs as it is. Also pips -c CMD.", &runCommand{}, statusRefused},
		{"exec", "Run text in PowerShell as it is, with a tip where it is bash.", &execCommand{}, statusRefused},
		{"lint", "Find bash wherever PowerShell will have to run it, and fix it.", &lintCommand{}, statusTrouble},
		{"lsp", "Give an editor the linter's findings and fixes.", &lspCommand{}, 1},
		{"job", "Run commands in the background, and see their output later.", &jobCommand{}, statusRefused},
		{"config", "Show and change the settings.", &configCommand{}, statusRefused},
		{"alias", "", &aliasCommand{}, statusRefused},
		{"host", "Show or stop the warm PowerShell.", &hostCommand{}, statusRefused},
		{"translate", "Print a command line as a PowerShell expert would type it.", &translateCommand{}, statusRefused},
		{"explain", "List the commands in a chain.", &explainCommand{}, statusRefused},
		{"check", "Give the Python policy's verdict on a command line.", &checkCommand{}, statusRefused},
		{"rules", "List, show, check and format the rules.", &rulesCommand{}, 2},
	}
}

// exitStatus ends the program with a status and no further message.
type exitStatus int

func (s exitStatus) Error() string { return "exit status " + strconv.Itoa(int(s)) }

func main() { os.Exit(dispatch(os.Args[1:])) }

func dispatch(args []string) int {
	if len(args) == 0 {
		printUsage(os.Stderr)
		return statusRefused
	}
	if args[0] == "--help" || args[0] == "-h" || args[0] == "help" {
		printUsage(os.Stdout)
		return 0
	}
	if status, handled := runDirectly(args); handled {
		return status
	}
	for _, c := range commands() {
		if c.name == args[0] {
			return c.finish(c.run(args[1:]))
		}
	}
	fmt.Fprintf(os.Stderr, "pips: unknown command %q; see pips --help\n", args[0])
	return statusRefused
}

func (c command) run(args []string) error {
	parser, err := kong.New(c.grammar, kong.Name("pips "+c.name), kong.Description(c.summary))
	if err != nil {
		return err
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w; see pips %s --help", err, c.name)
	}
	return parsed.Run()
}

func (c command) finish(err error) int {
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	fmt.Fprintln(os.Stderr, "pips:", err)
	return c.trouble
}

func printUsage(w io.Writer) {
	text := "Usage: pips COMMAND [flags]\n\n"
	for _, c := range commands() {
		if c.summary != "" {
			text += fmt.Sprintf("  %-11s %s\n", c.name, c.summary)
		}
	}
	_, _ = io.WriteString(w, text+"\nRun pips COMMAND --help for its flags and examples.\n")
}
