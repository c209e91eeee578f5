package dsl

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// templateReader splits the text between a template's backticks into pieces.
type templateReader struct {
	*parser
	rest string
	pos  Position
}

func (p *parser) template(t *Template) {
	r := &templateReader{p, t.Source[:len(t.Source)-1], t.Pos}
	r.skip(1)
	t.Pieces, _ = r.pieces(false)
	if n := len(t.Pieces); n > 0 {
		t.Pieces[0].Text = strings.TrimLeft(t.Pieces[0].Text, "\n")
		t.Pieces[n-1].Text = strings.TrimRight(t.Pieces[n-1].Text, " \n")
	}
}

func (r *templateReader) skip(n int) {
	r.pos.Advance(r.rest[:n])
	r.rest = r.rest[n:]
}

// pieces reads to the end or, inside a hole, past the brace that closes it.
func (r *templateReader) pieces(inHole bool) (pieces []*Piece, closed bool) {
	for depth, n := 0, 0; ; n++ {
		switch {
		case n == len(r.rest):
			return r.text(pieces, n), false
		case r.rest[n] == '}' && depth == 0 && inHole:
			pieces = r.text(pieces, n)
			r.skip(1)
			return pieces, true
		case opensHole(r.rest, n):
			pieces = append(r.text(pieces, n), r.hole())
			n = -1
		case r.rest[n] == '{':
			depth++
		case r.rest[n] == '}':
			depth--
		}
	}
}

func (r *templateReader) text(pieces []*Piece, n int) []*Piece {
	text := strings.ReplaceAll(strings.ReplaceAll(r.rest[:n], "``", "`"), "\r\n", "\n")
	r.skip(n)
	if text == "" {
		return pieces
	}
	return append(pieces, &Piece{Text: text})
}

func opensHole(s string, at int) bool {
	if s[at] != '{' || at+1 == len(s) || at > 0 && (s[at-1] == '$' || s[at-1] == '@') {
		return false
	}
	c := s[at+1]
	return c == '-' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
}

func (r *templateReader) hole() *Piece {
	start := r.pos
	r.skip(1)
	tokens := r.scan(r.rest[:headLength(r.rest)], r.pos)
	r.skip(headLength(r.rest))
	tokens = slices.DeleteFunc(tokens, func(t lexer.Token) bool { return t.Value == "\n" })
	if strings.HasPrefix(r.rest, "}") {
		r.skip(1)
		return r.value(tokens)
	}
	if r.rest != "" {
		r.skip(len(r.rest) - len(strings.TrimPrefix(r.rest[1:], " ")))
		guard := parseTokens(r.parser, r.guards, tokens)
		if body, closed := r.pieces(true); closed {
			return &Piece{When: guard, Body: body}
		}
	}
	r.problems.Add(start, `no "}" closes this hole`)
	return &Piece{}
}

// headLength finds the "?" or "}" that ends the start of a hole.
func headLength(s string) int {
	quoted := false
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\' && quoted:
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '?' || c == '}'):
			return i
		}
	}
	return len(s)
}

func (r *templateReader) value(tokens []lexer.Token) *Piece {
	piece := &Piece{}
	if tokens[0].Value[0] == '-' {
		for _, token := range tokens {
			if r.kind(token) != "Spelling" {
				r.problems.Add(token.Pos, "expected a hole's name after a dash, as in {-force -count}")
				return &Piece{}
			}
			piece.Named = append(piece.Named, &Name{Pos: token.Pos, Text: token.Value[1:]})
		}
		return piece
	}
	if len(tokens) > 1 && (tokens[0].Value == "path" || tokens[0].Value == "words") {
		piece.Style, tokens = tokens[0].Value, tokens[1:]
	}
	guard := parseTokens(r.parser, r.guards, tokens)
	if guard == nil {
		return piece
	}
	term := guard.Any[0].All[0]
	if len(guard.Any) > 1 || len(guard.Any[0].All) > 1 || term.Operator != "" || term.Hole == nil && term.Call == nil {
		r.problems.Add(tokens[0].Pos, `a guard in a template needs "?" and a text after it`)
		return piece
	}
	piece.Hole, piece.Call = term.Hole, term.Call
	return piece
}
