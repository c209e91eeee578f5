package ps

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Idiom is PowerShell for people, with what a reader needs to know about it.
type Idiom struct {
	Code Code
	// Status says how the code shows success.
	Status Status
	// Caveats are the ways in which it differs from bash.
	Caveats []string
	// Prints stands in place of Code for a command that only prints one text, as echo does.
	// A newline follows the text unless Unended is set.
	Prints  *Word
	Unended bool
}

// Status is the way an idiom shows what bash's exit status would.
type Status uint8

// The ways.
const (
	Natural Status = iota // in $?, as cmdlets and programs do
	Sure                  // it always succeeds
	Finds                 // it succeeds where it outputs something
	Test                  // it is a condition, and bash would print nothing
)

// Renderer returns the idiom of a command that another one runs, as xargs does.
type Renderer func(words []Word) (Idiom, error)

// Value returns the word as an idiom writes it in an expression.
func (w Word) Value() Code {
	switch {
	case !w.Literal():
		return w.Expr
	case strings.ContainsAny(w.Text, "'\u2018\u2019") && !strings.ContainsAny(w.Text, "$`\"\\") && utf8.ValidString(w.Text):
		return `"` + InString(w.Text) + `"`
	}
	return String(w.Text)
}

// Argument returns the word as an idiom passes it to a cmdlet or a program: bare where that is safe.
func (w Word) Argument() Code {
	if w.Literal() && isBare(w.Text) {
		return Code(w.Text)
	}
	return w.Value()
}

// isBare reports whether PowerShell reads s, as an argument, as that very string.
func isBare(s string) bool {
	if s == "" || s[0] == '-' || s[0] == '+' || s[0] == '~' || looksNumeric(s) {
		return false
	}
	for i := range len(s) {
		if c := s[i]; !isAlphanumeric(c) && !strings.ContainsRune(`_-./:=+\%~`, rune(c)) {
			return false
		}
	}
	return true
}

func isAlphanumeric(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9'
}

// looksNumeric errs towards yes: 007, 1e3, 0x1F, .5 and 2kb are all numbers.
func looksNumeric(s string) bool {
	s = strings.TrimPrefix(s, ".")
	return s != "" && s[0] >= '0' && s[0] <= '9' && strings.Trim(strings.ToLower(s), "0123456789abcdefxlnsuykmgtp.+-") == ""
}

// List returns the words as one array argument, each written by form.
func List(words []Word, form func(Word) Code) Code {
	items := make([]Code, len(words))
	flat := true
	for i, w := range words {
		items[i], flat = form(w), flat && !w.Many
	}
	if len(words) == 1 || flat && len(words) > 0 {
		return Join(items, ", ")
	}
	for i, w := range words {
		items[i] = w.Value()
	}
	return "@(" + Join(items, "; ") + ")"
}

// Paths returns the words as the path argument of a cmdlet such as Get-Content, where -Path is the
// next positional parameter. It adds -LiteralPath where a name could be taken for a wildcard.
func Paths(words []Word) Code {
	items := make([]Code, len(words))
	for i, w := range words {
		switch {
		case w.Wildcard != "":
			items[i] = w.Wildcard
		case w.Literal() && !strings.ContainsAny(w.Text, "*?[]`"):
			items[i] = w.Argument()
		default:
			return "-LiteralPath " + List(words, Word.Argument)
		}
	}
	return Join(items, ", ")
}

// Arguments returns the words as a native program's arguments.
func Arguments(words []Word) Code {
	items := make([]Code, len(words))
	for i, w := range words {
		if items[i] = w.Argument(); w.Literal() && isBareForProgram(w.Text) {
			items[i] = Code(w.Text)
		}
	}
	return Join(items, " ")
}

// isBareForProgram allows options and whole numbers. PowerShell splits -a.b and -a:b, and acts on --%.
func isBareForProgram(s string) bool {
	name := strings.TrimLeft(s, "-")
	switch {
	case s == "-" || s == "--":
		return true
	case s == "" || s == "--%" || name == s && strings.Trim(s, "0123456789") != "":
		return false
	case strings.HasPrefix(s, "--"):
		return isBare("x" + name)
	}
	return isBare("x"+name) && !strings.ContainsAny(name, ".:") && (!looksNumeric(name) || strings.Trim(name, "0123456789") == "")
}

// Rest returns an idiom's word, such as "--name=$x", without its first n bytes.
func (w Word) Rest(n int) (Word, bool) {
	rest, ok := strings.CutPrefix(string(w.Expr), `"`+w.Text[:n])
	return Word{Text: w.Text[n:], Expr: Code(`"` + rest)}, ok
}

// LiteralPaths is Paths for a cmdlet that mistreats a -Path which does not exist. Get-ChildItem -Recurse
// then searches for that name, and Select-String ends the whole if statement around it.
func LiteralPaths(words []Word) Code {
	if slices.ContainsFunc(words, func(w Word) bool { return w.Wildcard != "" }) {
		return Paths(words)
	}
	return "-LiteralPath " + List(words, Word.Argument)
}
