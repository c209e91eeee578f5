// Package source finds the files to lint, reads them as text, and writes them back as they were encoded.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the size of the largest file that is read.
const MaxSize = 16 << 20

// File is a file's text, without its byte order mark.
type File struct {
	Path string
	Text string
	data []byte
}

// Open reads a file.
func Open(path string) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	var data bytes.Buffer
	if info, err := f.Stat(); err == nil {
		data.Grow(int(min(info.Size(), MaxSize)) + bytes.MinRead)
	}
	return read(path, f, &data)
}

// Read reads a file's bytes from r.
func Read(path string, r io.Reader) (*File, error) { return read(path, r, new(bytes.Buffer)) }

func read(path string, r io.Reader, data *bytes.Buffer) (*File, error) {
	if _, err := data.ReadFrom(io.LimitReader(r, MaxSize+1)); err != nil {
		return nil, err
	}
	if data.Len() > MaxSize {
		return nil, fmt.Errorf("the file is over the limit of %d MiB", MaxSize>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data.Bytes())
	return &File{Path: path, Text: string(text), data: data.Bytes()}, err
}

// Encode returns new text in the file's encoding.
func (f *File) Encode(text string) ([]byte, error) {
	if again, err := f.encode(f.Text); err != nil || !bytes.Equal(again, f.data) {
		return nil, errors.New("not fixed: the file is not valid UTF-16, and would be damaged")
	}
	return f.encode(text)
}

func (f *File) encode(text string) ([]byte, error) {
	switch head := string(f.data[:min(3, len(f.data))]); {
	case strings.HasPrefix(head, "\xff\xfe"):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
	case strings.HasPrefix(head, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
	case head == "\uFEFF":
		return []byte(head + text), nil
	}
	return []byte(text), nil
}

// Replace writes new text in place of the file's, atomically. A link stays a link.
func (f *File) Replace(text string) error {
	data, err := f.Encode(text)
	if err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(f.Path)
	if err != nil {
		return err
	}
	if info, err := os.Stat(target); err == nil && info.Mode().Perm()&0o200 == 0 {
		return errors.New("not fixed: the file is read-only")
	}
	return atomic.WriteFile(target, bytes.NewReader(data))
}
