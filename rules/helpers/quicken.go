package helpers

import (
	"slices"
	"strings"
)

// .NET compiles code for each field name that PowerShell first meets after a dot, but only once for
// all indexing. So a host gets `$sh.Status` as `$sh["Status"]`, which shortens its first command.
//
// That holds for the variables of everyTable, and for those that a file lists in a comment after
// tablesMark. Each must always hold a hashtable there: unlike a dot, an index fails on $null.
const (
	everyTable = "$sh $HostLink $HostLane"
	tablesMark = "\n# Tables: "
)

// globalNames get their scope named, or each use would search the scope of every call on the stack.
const globalNames = "$HostLink $HostLane $Latin1 $Utf8 $OnWindows"

// quicken returns a helper file in the spelling that PowerShell runs sooner.
func quicken(source string) string {
	_, listed, _ := strings.Cut(source, tablesMark)
	listed, _, _ = strings.Cut(listed, "\n")
	tables, globals := strings.Fields(everyTable+" "+listed), strings.Fields(globalNames)
	var b strings.Builder
	for {
		start := strings.IndexByte(source, '$')
		if start < 0 {
			return b.String() + source
		}
		dot := wordEnd(source, start+1)
		end := wordEnd(source, min(dot+1, len(source)))
		isTable := func(table string) bool { return strings.EqualFold(table, source[start:dot]) }
		b.WriteString(source[:start+1])
		if slices.Contains(globals, source[start:dot]) {
			b.WriteString("global:")
		}
		b.WriteString(source[start+1 : dot])
		if strings.HasPrefix(source[dot:], ".") && isField(source[dot+1:end], source[end:]) && slices.ContainsFunc(tables, isTable) {
			b.WriteString(`["` + source[dot+1:end] + `"]`)
			dot = end
		}
		source = source[dot:]
	}
}

func wordEnd(text string, at int) int {
	for at < len(text) && (isAlphanumeric(text[at]) || text[at] == '_') {
		at++
	}
	return at
}

// isField leaves out a hashtable's own methods and properties.
func isField(name, rest string) bool {
	return name != "" && !strings.HasPrefix(rest, "(") && name != "Count" && name != "Keys" && name != "Values" && name != "Length"
}
