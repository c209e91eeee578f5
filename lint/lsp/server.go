// Package lsp is a language server: it gives an editor the linter's findings and fixes.
package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"

	"pips/lint"
)

// Settings returns the options for a file, and whether it is checked at all. The path is empty for an unsaved one.
type Settings func(path string) (o lint.Options, checked bool, err error)

type server struct {
	out       io.Writer
	settings  Settings
	documents map[string]*document
	// started and stopped say that initialize and shutdown have come.
	started, stopped bool
	// err is the first failure to write.
	err error
}

// params holds the fields of every method that the server reads.
type params struct {
	TextDocument struct {
		URI, LanguageID, Text string
		Version               int
	}
	ContentChanges []struct{ Text string }
	Range          textRange
	Context        struct{ Only []string }
}

// Serve talks to one editor, until it says exit or closes the input.
func Serve(in io.Reader, out io.Writer, settings Settings) error {
	s := &server{out: out, settings: settings, documents: map[string]*document{}}
	for reader := bufio.NewReader(in); s.err == nil; {
		body, err := readMessage(reader)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var r request
		switch err := json.Unmarshal(body, &r); {
		case err != nil:
			s.send(object{"id": nil, "error": failure{parseError, err.Error()}})
		case r.Method == "exit" && !s.stopped:
			return errors.New("the editor sent exit without shutdown")
		case r.Method == "exit":
			return nil
		case r.Method != "":
			s.answer(r)
		}
	}
	return s.err
}

func (s *server) send(message object) {
	if s.err == nil {
		s.err = writeMessage(s.out, message)
	}
}

func (s *server) answer(r request) {
	result, failed := s.handle(r)
	switch {
	case r.ID == nil:
	case failed != nil:
		s.send(object{"id": r.ID, "error": failed})
	default:
		s.send(object{"id": r.ID, "result": result})
	}
}

func (s *server) handle(r request) (any, *failure) {
	var p params
	switch {
	case s.stopped:
		return nil, &failure{invalidRequest, "the server has shut down"}
	case !s.started && r.Method != "initialize":
		return nil, &failure{notInitialized, "initialize comes first"}
	case r.Params != nil && json.Unmarshal(r.Params, &p) != nil:
		return nil, &failure{invalidParams, "the parameters of " + r.Method + " have the wrong form"}
	}
	uri := p.TextDocument.URI
	switch d := s.documents[uri]; r.Method {
	case "initialize":
		s.started = true
		return capabilities(), nil
	case "shutdown":
		s.stopped = true
	case "textDocument/didOpen":
		s.documents[uri] = &document{uri: uri, language: p.TextDocument.LanguageID}
		s.update(s.documents[uri], p.TextDocument.Text, p.TextDocument.Version)
	case "textDocument/didChange":
		if d != nil && len(p.ContentChanges) > 0 {
			s.update(d, p.ContentChanges[len(p.ContentChanges)-1].Text, p.TextDocument.Version)
		}
	case "textDocument/didClose":
		delete(s.documents, uri)
		s.publish(object{"uri": uri, "diagnostics": []object{}})
	case "textDocument/codeAction":
		return d.actions(p.Range, p.Context.Only), nil
	default:
		return nil, &failure{methodNotFound, "pips lsp has no " + r.Method}
	}
	return nil, nil
}

func capabilities() object {
	const wholeText = 1
	return object{
		"serverInfo": object{"name": "pips"},
		"capabilities": object{
			"textDocumentSync":   object{"openClose": true, "change": wholeText},
			"codeActionProvider": object{"codeActionKinds": []string{quickFix, fixAll}},
		},
	}
}

func (s *server) update(d *document, text string, version int) {
	d.check(text, s.settings)
	s.publish(object{"uri": d.uri, "version": version, "diagnostics": d.diagnostics()})
}

func (s *server) publish(params object) {
	s.send(object{"method": "textDocument/publishDiagnostics", "params": params})
}
