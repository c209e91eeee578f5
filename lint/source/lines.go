package source

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Position is a 1-based line and column. Columns count characters.
type Position struct{ Line, Column int }

// Lines turns offsets in a text into positions. A line ends with LF, CRLF or CR.
type Lines struct {
	text   string
	starts []int
	count  func(string) int
	// last is the latest answer, from which the next is counted: one long line is then read once.
	last       Position
	lastOffset int
}

// NewLines indexes the text.
func NewLines(text string) *Lines {
	l := &Lines{text: text, starts: []int{0}, count: utf8.RuneCountInString}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
			l.starts = append(l.starts, i+1)
		}
	}
	return l
}

// NewUTF16Lines is NewLines, with positions whose columns count UTF-16 units.
func NewUTF16Lines(text string) *Lines {
	l := NewLines(text)
	l.count = func(text string) (n int) {
		for _, r := range text {
			n += utf16.RuneLen(r)
		}
		return n
	}
	return l
}

// Line returns the number of the line that holds the offset.
func (l *Lines) Line(offset int) int {
	line, _ := slices.BinarySearch(l.starts, offset+1)
	return line
}

// Position returns where the offset is.
func (l *Lines) Position(offset int) Position {
	if line := l.Line(offset); line != l.last.Line {
		l.last, l.lastOffset = Position{line, 1}, l.starts[line-1]
	}
	if offset >= l.lastOffset {
		l.last.Column += l.count(l.text[l.lastOffset:offset])
	} else {
		l.last.Column -= l.count(l.text[offset:l.lastOffset])
	}
	l.lastOffset = offset
	return l.last
}

// Bounds returns the offsets of a line's start and of its line end. Past the last line, both are the text's length.
func (l *Lines) Bounds(line int) (start, end int) {
	if line > len(l.starts) {
		return len(l.text), len(l.text)
	}
	start, end = l.starts[line-1], len(l.text)
	if line < len(l.starts) {
		end = l.starts[line]
	}
	return start, start + len(strings.TrimRight(l.text[start:end], "\r\n"))
}

// Offset is the inverse of Position, for columns that count characters.
func (l *Lines) Offset(p Position) int {
	offset, end := l.Bounds(p.Line)
	column := 1
	if p.Line == l.last.Line && p.Column >= l.last.Column {
		offset, column = l.lastOffset, l.last.Column
	}
	for ; column < p.Column && offset < end; column++ {
		_, size := utf8.DecodeRuneInString(l.text[offset:])
		offset += size
	}
	l.last, l.lastOffset = Position{p.Line, column}, offset
	return offset
}
