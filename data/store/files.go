package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plumbline/data/jsontree"
	"plumbline/data/safefile"
	"plumbline/data/textfile"
	"plumbline/model"
)

// edit is a change to some files below one folder, by their slash-separated names within it.
type edit struct {
	Write  map[string]string `json:"write"`
	Remove []string          `json:"remove"`
}

func writing(name string, content []byte) edit {
	return edit{Write: map[string]string{name: string(content)}}
}

// makeIn writes all of the files or none, and then removes the others. review.json is written last, since a folder
// without it is no review yet. A subfolder that is a link could lead anywhere, and is refused.
func (e edit) makeIn(dir string) error {
	var files, last []safefile.File
	for _, name := range slices.AppendSeq(slices.Clone(e.Remove), maps.Keys(e.Write)) {
		if subfolder, _, isBelow := strings.Cut(name, "/"); isBelow {
			if err := refuseLink(filepath.Join(dir, subfolder)); err != nil {
				return err
			}
		}
	}
	for name, content := range e.Write {
		file := safefile.File{Path: filepath.Join(dir, name), Content: []byte(content)}
		if err := makeFolder(filepath.Dir(file.Path)); err != nil {
			return err
		}
		if name == manifestFile {
			last = append(last, file)
		} else {
			files = append(files, file)
		}
	}
	if err := safefile.Write(append(files, last...)...); err != nil {
		return err
	}
	for _, name := range e.Remove {
		path := filepath.Join(dir, name)
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot delete %s: %w; check that its folder is writable", path, textfile.Cause(err))
		}
	}
	return nil
}

// load reads and decodes a file.
func load[T stored](path string, into T) error {
	raw, err := read(path)
	if err != nil {
		return err
	}
	return decode(path, raw, into)
}

func makeFolder(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return fmt.Errorf("cannot create %s: %w; check that the disk has room and the folder above is writable",
			folder, textfile.Cause(err))
	}
	return nil
}

func refuseLink(path string) error {
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return fmt.Errorf("%s is a symlink, and a review may not lead outside its folder; remove it", path)
	}
	return nil
}

// jsonFiles lists a part of a review; a part that is not there is empty.
func jsonFiles(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot list %s: %w", folder, textfile.Cause(err))
	}
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".json") && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	return names, nil
}

// stored is every kind of JSON file that is kept.
type stored interface {
	*manifest | *versioned | *evidenceFile | *decisionsFile | *renameFile | *[]Written |
		*model.Culprit | *BisectCommands
}

// decode reads one of the review's files, and names the place of any fault.
func decode[T stored](path string, raw []byte, into T, options ...json.Options) error {
	text, _ := textfile.Decode(raw)
	err := json.Unmarshal(text, into, options...)
	if err == nil {
		return nil
	}
	if line := textfile.ConflictLine(text); line > 0 {
		return fmt.Errorf("%s:%d: git conflict markers on line %d; "+
			"keep one side of each conflict, delete the markers, and try again", path, line, line)
	}
	offset := int64(0)
	if fault, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = fault.ByteOffset
		if _, plainer := jsontree.Parse(text); plainer != nil {
			err = plainer
		}
	} else if fault, ok := errors.AsType[*json.SemanticError](err); ok {
		offset = fault.ByteOffset
		err = fmt.Errorf("%s is not what a review holds there", fault.JSONPointer)
	}
	line, _ := textfile.Position(text, int(offset))
	return damaged(fmt.Sprintf("%s:%d", path, line), err)
}

func damaged(place string, cause error) error {
	return fmt.Errorf("%s: this review file is damaged: %w; restore it with git", place, cause)
}

func read(path string) ([]byte, error) {
	raw, err := textfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, textfile.Cause(err))
	}
	return raw, nil
}

var compact = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true))

// appendJSON appends a value on one line. The stored types always encode.
func appendJSON[T any](out []byte, value T, options ...json.Options) []byte {
	encoded, err := json.Marshal(value, append(options, compact)...)
	if err != nil {
		panic(err)
	}
	return append(out, encoded...)
}

// appendLines appends a JSON array with one element on each line, which is what git can diff and merge.
func appendLines[T any](out []byte, items []T, indent string) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendJSON(append(out, "\n  "+indent...), item)
	}
	return append(out, "\n"+indent+"]"...)
}
