package app

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/data/textfile"
)

// Output is one file of a harness: the one at Path, or else what Stream holds.
type Output struct {
	Path   string
	Stream io.Reader
	Name   string // to file it under; "" for its own

	Content   []byte
	isUnnamed bool // its Name was made up
}

func (o Output) source() string { return cmp.Or(o.Path, "the standard input") }

// loadOutputs reads the outputs, and gives each a name of its own.
func loadOutputs(outputs []Output, resultsDir string) ([]Output, error) {
	var loaded []Output
	for _, output := range outputs {
		if err := output.load(resultsDir); err != nil {
			return nil, fmt.Errorf("nothing was recorded: %s: %w", output.source(), textfile.Cause(err))
		}
		// A name may say what ran, so a second file of one name keeps it, in a folder.
		if slices.ContainsFunc(loaded, func(other Output) bool { return strings.EqualFold(other.Name, output.Name) }) {
			output.Name = filepath.Join("file-"+strconv.Itoa(len(loaded)+1), output.Name)
		}
		loaded = append(loaded, output)
	}
	return loaded, nil
}

func (o *Output) load(resultsDir string) error {
	stream := o.Stream
	if o.Path != "" {
		if _, inside := paths.Below(resultsDir, o.Path); inside {
			const remedy = "have the harness write elsewhere"
			return fmt.Errorf("it is in %s already, and would count twice; %s", resultsDir, remedy)
		}
		file, err := os.Open(o.Path)
		if err != nil {
			return err
		}
		defer file.Close()
		stream = file
		o.Name = cmp.Or(o.Name, filepath.Base(o.Path))
	}
	var err error
	o.Content, err = io.ReadAll(io.LimitReader(stream, textfile.MaxSize+1))
	if err != nil {
		return err
	}
	if len(o.Content) > textfile.MaxSize {
		return textfile.ErrTooLarge
	}
	text, _ := textfile.Decode(o.Content)
	text = bytes.TrimSpace(text)
	o.isUnnamed = o.Name == ""
	switch {
	case len(text) == 0:
		return errors.New("it is empty; check that the harness ran")
	case o.Name == "":
		o.Name = nameFor(o.Content)
	case strings.EqualFold(o.Name, results.BuildFileName) || o.Name != filepath.Base(o.Name) || o.Name == "..":
		return fmt.Errorf("it cannot be filed as %q; give it another plain name with --name", o.Name)
	}
	return nil
}

// nameFor names an output that came through a pipe.
func nameFor(content []byte) string {
	text, _ := textfile.Decode(content)
	if text = bytes.TrimSpace(text); len(text) > 0 && (text[0] == '{' || text[0] == '[') {
		return "output.json"
	}
	return "output.txt"
}

// refuseGrown refuses an output that a harness has appended to since it was recorded.
func refuseGrown(outputs []Output, resultsDir string) error {
	recordings, _ := fs.Glob(os.DirFS(resultsDir), "*/*/"+results.BuildFileName) // the pattern is sound
	for _, output := range outputs {
		for _, recording := range slices.Backward(recordings) {
			earlier := filepath.Join(resultsDir, filepath.Dir(recording), output.Name)
			if output.continues(earlier) {
				const grown = "nothing was recorded: %s begins with all of %s, whose runs would count again; " +
					"record only the new lines, and remove the file before each run"
				return fmt.Errorf(grown, output.source(), earlier)
			}
		}
	}
	return nil
}

// continues reports whether the output is a file's content, and more.
func (o Output) continues(location string) bool {
	if info, err := os.Stat(location); err != nil || info.Size() >= int64(len(o.Content)) {
		return false
	}
	earlier, err := textfile.Read(location)
	return err == nil && len(earlier) > 0 && bytes.HasPrefix(o.Content, earlier)
}
