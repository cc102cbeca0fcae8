// Package git asks git the few things that plumbline needs. Without git, the answers are empty.
package git

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func run(input string, arguments ...string) ([]byte, error) {
	command := exec.Command("git", arguments...)
	command.Stdin = strings.NewReader(input)
	output, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(failed.Stderr)))
	}
	return output, err
}

// WorkTree returns the top of the work tree that holds dir, or "".
func WorkTree(dir string) string {
	dir, err := filepath.Abs(dir)
	for err == nil {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			break
		}
		dir = filepath.Dir(dir)
	}
	return ""
}

// Tree is the files of one revision.
type Tree struct{ id string }

// Resolve finds a revision in the repository of the working directory.
func Resolve(revision string) (Tree, bool) {
	if strings.HasPrefix(revision, "-") {
		return Tree{}, false
	}
	id, err := run("", "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{tree}")
	return Tree{id: strings.TrimSpace(string(id))}, err == nil
}

// List returns the files at or below a path. Both are relative to the top of the work tree, with slashes.
func (t Tree) List(path string) ([]string, error) {
	output, err := run("", "--literal-pathspecs", "ls-tree", "-r", "-z", "--name-only", "--full-tree", t.id, "--", path)
	if err != nil {
		return nil, fmt.Errorf("git cannot list %s: %w", path, err)
	}
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == 0 }), nil
}

// Read returns the content of files, following symlinks within the tree.
// A link that leads nowhere, or out of the tree, gives nil.
func (t Tree) Read(paths []string) ([][]byte, error) {
	var request strings.Builder
	for _, path := range paths {
		if strings.ContainsAny(path, "\r\n") {
			return nil, fmt.Errorf("git cannot read %q, whose name has a line break; rename it", path)
		}
		request.WriteString(t.id + ":" + path + "\n")
	}
	output, err := run(request.String(), "cat-file", "--batch", "--follow-symlinks")
	if err != nil {
		return nil, fmt.Errorf("git cannot read the files: %w", err)
	}
	answers := bufio.NewReader(bytes.NewReader(output))
	contents := make([][]byte, len(paths))
	for i, path := range paths {
		header, _ := answers.ReadString('\n')
		fields := strings.Fields(header)
		var size int
		if len(fields) < 2 {
			return nil, fmt.Errorf("git gave no answer for %s", path)
		}
		if _, err := fmt.Sscan(fields[len(fields)-1], &size); err != nil {
			return nil, fmt.Errorf("git cannot read %s: %s", path, fields[len(fields)-1])
		}
		content := make([]byte, size+1)
		if _, err := io.ReadFull(answers, content); err != nil {
			return nil, fmt.Errorf("git cut %s short: %w", path, err)
		}
		if fields[1] == "blob" {
			contents[i] = content[:size]
		}
	}
	return contents, nil
}
