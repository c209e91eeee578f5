package dialect

import (
	"slices"
	"strings"

	"pips/runtime/powershell"
)

// isBashOnly reports the words of bash's grammar that PowerShell would take for commands.
func isBashOnly(name string) bool {
	switch name {
	case "then", "fi", "elif", "done", "case", "esac", "export", "source", "unset", "local", "declare", "[", "[[":
		return true
	}
	return false
}

func namesDrive(argument string) bool {
	drive, _, found := strings.Cut(argument, ":")
	return found && (strings.EqualFold(drive, "env") || strings.EqualFold(drive, "HKLM") || strings.EqualFold(drive, "HKCU"))
}

// hasForeignOption reports whether a look-alike has an option that its cmdlet would reject.
func hasForeignOption(script *powershell.Script) bool {
	return slices.ContainsFunc(script.Commands, func(c *powershell.Command) bool {
		cmdlet := powershell.LookAlike(c.Name.Text)
		return cmdlet != nil && cmdlet.Writes && cmdlet.Rejected(c.Args) != nil
	})
}

// firstWriter returns a command that would delete or write files under a name that bash has too.
func firstWriter(script *powershell.Script) *powershell.Command {
	for _, c := range script.Commands {
		if cmdlet := powershell.LookAlike(c.Name.Text); cmdlet != nil && cmdlet.Writes || slices.ContainsFunc(c.Redirections, writesFile) {
			return c
		}
	}
	return nil
}

func writesFile(r powershell.Redirection) bool {
	return r.Target.Text != "" && r.Target.Text != "/dev/null" && !strings.EqualFold(r.Target.Text, "$null")
}

// hasBashCommand reports a command such as fi or A=1.
func hasBashCommand(script *powershell.Script) bool {
	return slices.ContainsFunc(script.Commands, func(c *powershell.Command) bool {
		name := c.Name.Text
		if c.Name.Kind != powershell.Bare || slices.ContainsFunc(script.Functions, func(f powershell.Function) bool { return f.Name == name }) {
			return false
		}
		return isBashOnly(name) || c.Pipeline.Depth == 0 && strings.IndexByte(name, '=') > 0 ||
			slices.ContainsFunc(c.Redirections, func(r powershell.Redirection) bool { return strings.HasPrefix(r.Operator, "<<") })
	})
}

// explainsSyntaxError reports everyday PowerShell that bash cannot parse: brackets, "C:\dir\" or `".
func explainsSyntaxError(script *powershell.Script) bool {
	return slices.ContainsFunc(script.Pipelines, func(p *powershell.Pipeline) bool { return p.Depth > 0 }) ||
		slices.ContainsFunc(script.Tokens, func(t powershell.Token) bool {
			switch text := script.Text(t.Span); t.Kind {
			case powershell.String:
				return strings.HasSuffix(text, `\"`)
			case powershell.Escape:
				return text == "`\"" || text == "`$" || text == "``"
			default:
				return t.Kind == powershell.Collection || t.Kind == powershell.Member || t.Kind == powershell.Type
			}
		})
}

// hasBashBrackets reports brackets that someone forgot to quote: fix(api), find ( -name a ).
func hasBashBrackets(script *powershell.Script) bool {
	return slices.ContainsFunc(script.Commands, func(c *powershell.Command) bool {
		end := c.Name.End
		for _, arg := range c.Args {
			if arg.Start == end && script.Source[end] == '(' {
				return true
			}
			end = arg.End
		}
		return strings.HasPrefix(c.Name.Text, "-") || strings.HasSuffix(c.Name.Text, `\`)
	})
}

func hasPowerShellSign(script *powershell.Script) bool {
	return slices.ContainsFunc(script.Commands, isOwnCommand) ||
		slices.ContainsFunc(script.Conditionals, func(c *powershell.Conditional) bool {
			return len(c.Clauses) > 0 && c.Clauses[0].Body.End > c.Clauses[0].Body.Start
		}) ||
		slices.ContainsFunc(script.Variables, func(v powershell.Variable) bool {
			return v.Assigned || namesDrive(v.Name) || powershell.IsOwnVariable(v.Name)
		}) ||
		slices.ContainsFunc(script.Tokens, func(t powershell.Token) bool {
			text := script.Text(t.Span)
			return t.Kind == powershell.Member && strings.HasPrefix(text, "::") || t.Kind == powershell.HereString && strings.Contains(text, "\n") ||
				t.Kind == powershell.Continuation || t.Kind == powershell.Escape && (text == "`n" || text == "`t") && len(script.Errors) == 0
		})
}

func isOwnCommand(c *powershell.Command) bool {
	if c.Operator == "&" && c.Name.Text != "" || powershell.IsCmdletName(c.Name.Text) || powershell.IsOwnAlias(c.Name.Text) || isScript(c.Name.Text) {
		return true
	}
	cmdlet := powershell.LookAlike(c.Name.Text)
	return cmdlet != nil && slices.ContainsFunc(c.Args, func(arg powershell.Word) bool {
		return arg.Kind == powershell.Parameter && cmdlet.Names(arg.Text)
	})
}

func hasHereString(text string) bool {
	if !strings.Contains(text, "\n'@") && !strings.Contains(text, "\n\"@") {
		return false
	}
	return slices.ContainsFunc(powershell.Scan(text).Tokens, func(t powershell.Token) bool { return t.Kind == powershell.HereString })
}
