package git

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/paths"
	"plumbline/data/textfile"
)

// The modes of the entries that are not plain files.
const (
	folderMode    = "040000"
	linkMode      = "120000"
	submoduleMode = "160000"
)

// mostLinks ends a loop of symlinks.
const mostLinks = 40

// Tree is the files of one revision. Its locations are relative to the top of the work tree. Close it after reading.
type Tree struct {
	revision, id string
	entries      map[string]entry
	children     map[string][]string

	reader   *exec.Cmd // started on the first read
	requests io.WriteCloser
	answers  *bufio.Reader
}

type entry struct{ mode, id string }

// OpaqueError marks a path whose content the revision does not hold.
type OpaqueError struct {
	Path  string // of the submodule or link itself
	Cause string
	// Version differs between two revisions if what the path stands for does.
	Version string
}

func (e *OpaqueError) Error() string { return e.Cause }

// OpenTree lists a revision of the repository of the working directory.
func OpenTree(revision string) (*Tree, error) {
	t := &Tree{
		revision: revision,
		id:       here.resolve(revision + "^{tree}"),
		entries:  map[string]entry{".": {mode: folderMode}},
		children: map[string][]string{},
	}
	output, err := here.run("ls-tree", "-r", "-t", "-z", "--full-tree", t.id)
	if err != nil {
		return nil, fmt.Errorf("git cannot list %s: %w", revision, err)
	}
	for _, line := range split(output, 0) {
		about, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about)
		t.entries[name] = entry{mode: fields[0], id: fields[2]}
		t.children[path.Dir(name)] = append(t.children[path.Dir(name)], name)
	}
	return t, nil
}

// Show names a location for people, as REVISION:PATH.
func (t *Tree) Show(location string) string { return t.revision + ":" + filepath.ToSlash(location) }

// Resolve follows every symlink in a location. A submodule, or a link that leaves the revision, is an *OpaqueError.
func (t *Tree) Resolve(location string) (real string, isFolder bool, err error) {
	real = "."
	rest := segments(location)
	var lastLink *OpaqueError
	leaving := func(where string) error {
		if lastLink == nil {
			return fs.ErrNotExist
		}
		lastLink.Cause = fmt.Sprintf("it is a link to %s, which %s", lastLink.Version, where)
		lastLink.Version += "\x00" + path.Join(rest...)
		return lastLink
	}
	for links := 0; len(rest) > 0; {
		next := path.Join(real, rest[0])
		rest = rest[1:]
		found, exists := t.entries[next]
		switch {
		case next == "..":
			inside, returns := paths.Below(Top(), filepath.Join(Top(), next, filepath.Join(rest...)))
			if !returns {
				return "", false, leaving("is outside the repository")
			}
			rest = segments(inside)
			continue
		case !exists:
			return "", false, leaving("is not committed")
		case found.mode == submoduleMode:
			version := path.Join(found.id, path.Join(rest...))
			return "", false, &OpaqueError{Path: next, Cause: "it is a submodule", Version: version}
		case found.mode != linkMode:
			real = next
			continue
		}
		target, err := t.blob(found.id)
		if err != nil {
			return "", false, err
		}
		lastLink = &OpaqueError{Path: next, Version: string(target)}
		links++
		if links > mostLinks {
			return "", false, leaving("leads round in a loop")
		}
		if !path.IsAbs(string(target)) {
			rest = append(segments(string(target)), rest...)
			continue
		}
		inside, returns := paths.Below(Top(), string(target))
		if !returns {
			return "", false, leaving("is outside the repository")
		}
		real = "."
		rest = append(segments(inside), rest...)
	}
	return real, t.entries[real].mode == folderMode, nil
}

func segments(location string) []string { return strings.Split(filepath.ToSlash(location), "/") }

// List returns the names in a folder: its own files and folders, and its symlinks.
func (t *Tree) List(folder string) (own, links []string, err error) {
	real, _, err := t.Resolve(folder)
	for _, child := range t.children[real] {
		if t.entries[child].mode == linkMode {
			links = append(links, path.Base(child))
		} else {
			own = append(own, path.Base(child))
		}
	}
	slices.Sort(own) // git sorts a folder as if its name ended in a slash
	return own, links, err
}

// Read returns a file's content.
func (t *Tree) Read(location string) ([]byte, error) {
	real, isFolder, err := t.Resolve(location)
	if err != nil {
		return nil, err
	}
	if isFolder {
		return nil, errors.New("it is a folder")
	}
	return t.blob(t.entries[real].id)
}

func (t *Tree) blob(id string) ([]byte, error) {
	if err := t.startReader(); err != nil {
		return nil, err
	}
	if _, err := fmt.Fprintln(t.requests, id); err != nil {
		return nil, err
	}
	header, _ := t.answers.ReadString('\n')
	var size int
	if _, err := fmt.Sscanf(header, id+" blob %d", &size); err != nil {
		return nil, fmt.Errorf("git lacks the object %s; fetch it", id)
	}
	if size > textfile.MaxSize {
		_, err := t.answers.Discard(size + 1)
		return nil, errors.Join(textfile.ErrTooLarge, err)
	}
	content := make([]byte, size+1) // with the line break that follows it
	_, err := io.ReadFull(t.answers, content)
	return content[:size], err
}

func (t *Tree) startReader() error {
	if t.reader != nil {
		return nil
	}
	reader := here.command(context.Background(), "cat-file", "--batch")
	requests, err := reader.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := reader.StdoutPipe()
	if err != nil {
		return err
	}
	if err := reader.Start(); err != nil {
		return err
	}
	t.reader = reader
	t.requests = requests
	t.answers = bufio.NewReader(answers)
	return nil
}

// Close ends the git process that reads the files.
func (t *Tree) Close() {
	if t.reader != nil {
		_ = t.requests.Close()
		_ = t.reader.Wait() // every read has had its own answer
		t.reader = nil
	}
}

// Differences lists the paths that differ in another tree or, given nil, in the work tree.
func (t *Tree) Differences(other *Tree) ([]string, error) {
	return In(Top()).Differences(t.id, cmp.Or(other, &Tree{}).id)
}
