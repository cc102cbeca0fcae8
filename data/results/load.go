package results

import (
	"bytes"
	"fmt"
	"os"
	"syscall"

	"plumbline/data/textfile"
	"plumbline/data/vllm"
)

// smallFile is the size up to which a file is read whole before anything is known about it.
const smallFile = 256 << 10

func (r *reader) load(f file) {
	f.name = f.folder.name + f.base
	location := f.path()
	raw, whole := r.readSmall(location)
	if !whole {
		if raw != nil && !worthReading(f, raw) {
			return
		}
		if raw != nil && !vllm.IsResultName(f.base) && tooManyLines(location, r.buffer) {
			r.skip(f, errTooManyRows)
			return
		}
		var err error
		if raw, err = textfile.Read(location); err != nil {
			if f.expected() || f.isLink || hasExtension(f.base, ".json", ".jsonl", ".csv", ".tsv", ".txt") {
				r.skip(f, fmt.Errorf("it cannot be read: %w", textfile.Cause(err)))
			}
			return
		}
	}
	r.read(f, raw)
}

// tooManyLines counts a large file's lines through a small buffer, so that refusing it takes no memory.
func tooManyLines(location string, buffer []byte) bool {
	handle, err := os.Open(location)
	if err != nil {
		return false
	}
	defer handle.Close()
	for lines, size := 0, 0; size <= textfile.MaxSize; {
		n, err := handle.Read(buffer)
		if lines, size = lines+bytes.Count(buffer[:n], []byte("\n")), size+n; lines > MaxRows+headerSearchLines || err != nil {
			return err == nil
		}
	}
	return false
}

// readSmall reads the start of a file into the reader's buffer, or gives nil on any error.
// It calls the system directly because os.Open costs as much again, on every file.
func (r *reader) readSmall(location string) (start []byte, whole bool) {
	if r.buffer == nil {
		r.buffer = make([]byte, smallFile)
	}
	descriptor, err := syscall.Open(location, os.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, false
	}
	defer func() { _ = syscall.Close(descriptor) }()
	for size := 0; size < len(r.buffer); {
		n, err := syscall.Read(descriptor, r.buffer[size:])
		if err != nil {
			return nil, false
		}
		if n == 0 {
			return r.buffer[:size], true
		}
		size += n
	}
	return r.buffer, false
}
