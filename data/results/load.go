package results

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"syscall"

	"plumbline/data/textfile"
)

// smallFile is the size below which a file is read whole before anything is known about it.
const smallFile = 256 << 10

// indentedJSON opens a file that is not read line by line, and so has a limit on its values instead.
var indentedJSON = regexp.MustCompile(`^\x{feff}?\s*[{\[][ \t\r]*\n`)

// load reads a file from disk, unless it is large and its beginning is that of no result.
func (r *reader) load(e entry) {
	if r.buffer == nil {
		r.buffer = make([]byte, smallFile)
	}
	head, err := readHead(e.path(), r.buffer)
	switch {
	case err != nil:
		r.loadWhole(e) // which finds the cause
	case len(head) < smallFile:
		r.read(e, head)
	case !r.worthReading(e, head):
	case !e.namedByHarness && !indentedJSON.Match(head) && hasTooManyLines(e.path(), r.buffer):
		r.skip(e.name(), ErrTooManyRows)
	default:
		r.loadWhole(e)
	}
}

func (r *reader) loadWhole(e entry) {
	raw, err := textfile.Read(e.path())
	switch {
	case err == nil:
		r.read(e, raw)
	case e.expected() || e.isLink || hasExtension(e.base, ".json", ".jsonl", ".csv", ".tsv", ".txt"):
		r.skip(e.name(), fmt.Errorf("it cannot be read: %w", textfile.Cause(err)))
	}
}

func (r *reader) worthReading(e entry, head []byte) bool {
	if e.expected() {
		return true
	}
	f := r.newFile(e, head)
	looksLikeJSONResult := f.StartsLikeJSON() && r.catalog.hasTypicalKey(f.Text)
	return looksLikeJSONResult || r.catalog.formatOf(f) != nil || r.catalog.mayFollow(f.Text)
}

// readHead returns as much of a file as fits in the buffer.
func readHead(location string, buffer []byte) ([]byte, error) {
	// O_NONBLOCK means nothing to a regular file, but without it os sets and clears the flag: four more system calls.
	handle, err := os.OpenFile(location, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer handle.Close()
	size, err := io.ReadFull(handle, buffer)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return buffer[:size], err
}

// hasTooManyLines counts a large file's lines through a small buffer, so that refusing it takes no memory.
func hasTooManyLines(location string, buffer []byte) bool {
	handle, err := os.Open(location)
	if err != nil {
		return false
	}
	defer handle.Close()
	lines := 0
	for size := 0; size <= textfile.MaxSize && lines <= maxLines; {
		n, err := handle.Read(buffer)
		if err != nil {
			return false
		}
		lines += bytes.Count(buffer[:n], []byte("\n"))
		size += n
	}
	return lines > maxLines
}
