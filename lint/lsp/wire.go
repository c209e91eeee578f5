package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"pips/lint/source"
)

// maxMessage leaves room for the escapes in the largest document.
const maxMessage = 8 * source.MaxSize

// JSON-RPC's error codes.
const (
	parseError     = -32700
	invalidRequest = -32600
	methodNotFound = -32601
	invalidParams  = -32602
	notInitialized = -32002
)

type object = map[string]any

type request struct {
	// ID is absent from a notification.
	ID     json.RawMessage
	Method string
	Params json.RawMessage
}

type failure struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// readMessage returns the body that follows the next headers.
func readMessage(r *bufio.Reader) ([]byte, error) {
	length := -1
	for {
		line, err := r.ReadSlice('\n')
		if err != nil {
			return nil, err
		}
		name, value, found := strings.Cut(string(line), ":")
		if !found {
			break
		}
		if n, err := strconv.Atoi(strings.TrimSpace(value)); err == nil && strings.EqualFold(name, "Content-Length") {
			length = n
		}
	}
	switch {
	case length < 0:
		return nil, errors.New("a message has no Content-Length: pips lsp is for an editor to start")
	case length > maxMessage:
		return nil, fmt.Errorf("a message has %d bytes, and the limit is %d", length, maxMessage)
	}
	body := make([]byte, length)
	_, err := io.ReadFull(r, body)
	return body, err
}

func writeMessage(w io.Writer, message object) error {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err == nil {
		_, err = fmt.Fprintf(w, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	return err
}
