package results

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"plumbline/data/textfile"
)

// smallFile is the size below which a file is read whole before anything is known about it.
const smallFile = 256 << 10

// load reads a file from disk, unless it is large and its beginning shows that it is no result.
func (r *reader) load(e entry) {
	if r.buffer == nil {
		r.buffer = make([]byte, smallFile)
	}
	head, err := readHead(e.path(), r.buffer)
	switch {
	case err != nil:
		r.loadWhole(e, false) // which finds the cause
	case len(head) < smallFile:
		r.read(e, head)
	default:
		r.loadLarge(e, r.newFile(e, head))
	}
}

func (r *reader) loadLarge(e entry, head *File) {
	isJSON := head.StartsLikeJSON() && !head.HasExtension(".txt", ".log", ".out")
	isResult := e.expected() || isJSON && r.catalog.hasTypicalKey(head.Text) || r.catalog.formatOf(head) != nil
	isLog := !isJSON && !bytes.Contains(head.Text, []byte{0}) // in which results may come late
	if isResult || isLog {
		r.loadWhole(e, isResult)
	} else {
		r.passOver(e.name(), errNoFormat)
	}
}

func (r *reader) loadWhole(e entry, isResult bool) {
	raw, err := textfile.Read(e.path())
	if err == nil {
		r.read(e, raw)
		return
	}
	cause := fmt.Errorf("it cannot be read: %w", textfile.Cause(err))
	if isResult || e.expected() || e.isLink || hasExtension(e.base, ".json", ".jsonl", ".csv", ".tsv", ".txt") {
		r.skip(e.name(), cause)
	} else {
		r.passOver(e.name(), cause)
	}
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
