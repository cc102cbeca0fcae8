package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Versions are those of a file that two branches have both changed. A nil one has no such file.
type Versions struct {
	Path               string
	Base, Mine, Theirs []byte

	mode string
}

// Merge returns a commit that holds both this branch and tip. It touches neither the branch nor the work tree,
// so nothing is ever left half merged. resolve gives the content of each file that both have changed.
func (b *Branch) Merge(tip string, resolve func([]Versions) ([][]byte, error)) (commit string, err error) {
	head := b.Head()
	base := b.ask("merge-base", head, tip)
	switch base {
	case head:
		return tip, nil
	case "":
		remedy := fetchRemedy(b.top, "give it another name")
		return "", fmt.Errorf("this branch shares no commit with %s; %s", b, remedy)
	}
	err = b.withOwnIndex(func(index indexer, _ string) error {
		both, err := b.readBoth(index, base, head, tip)
		if err != nil {
			return err
		}
		contents, err := resolve(both)
		if err != nil {
			return err
		}
		tree, err := writeTree(index, both, contents)
		if err != nil {
			return err
		}
		arguments := []string{"commit-tree", "-p", head, "-p", tip, "-m", b.signed("Merge " + b.String())}
		if b.ask("config", "--bool", "commit.gpgSign") == "true" {
			arguments = append(arguments, "-S")
		}
		commit, err = index("", append(arguments, tree)...)
		return err
	})
	return commit, err
}

// indexer runs git with an index that is not the user's.
type indexer func(input string, arguments ...string) (string, error)

func (b *Branch) withOwnIndex(work func(index indexer, scratch string) error) error {
	scratch, err := os.MkdirTemp("", "plumbline-git-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	return work(func(input string, arguments ...string) (string, error) {
		output, err := b.with(input, []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index")}, arguments...)
		if err != nil {
			err = fmt.Errorf("git %s failed: %w", arguments[0], err)
		}
		return strings.TrimSuffix(string(output), "\n"), err
	}, scratch)
}

// readBoth merges the files that one side has changed, and returns the others.
func (b *Branch) readBoth(index indexer, base, head, tip string) ([]Versions, error) {
	if _, err := index("", "read-tree", "-m", "-i", "--aggressive", base, head, tip); err != nil {
		return nil, err
	}
	unmerged, err := index("", "ls-files", "--unmerged", "-z")
	var both []Versions
	for _, line := range splitAtNUL([]byte(unmerged)) {
		about, path, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about) // the mode, the id and the stage
		if len(both) == 0 || both[len(both)-1].Path != path {
			both = append(both, Versions{Path: path})
		}
		file := &both[len(both)-1]
		content, err := b.git("cat-file", "blob", fields[1])
		if err != nil {
			return nil, fmt.Errorf("both sides have changed %s; merge it with `git pull`: %w", path, err)
		}
		stages := map[string]*[]byte{"1": &file.Base, "2": &file.Mine, "3": &file.Theirs}
		*stages[fields[2]] = append([]byte{}, content...)
		file.mode = fields[0]
	}
	return both, err
}

func writeTree(index indexer, both []Versions, contents [][]byte) (string, error) {
	var entries strings.Builder
	for i, file := range both {
		id, err := index(string(contents[i]), "hash-object", "-w", "--stdin")
		if err != nil {
			return "", err
		}
		if contents[i] == nil {
			file.mode = "0" // which removes it
		}
		fmt.Fprintf(&entries, "%s %s\t%s\x00", file.mode, id, file.Path)
	}
	if _, err := index(entries.String(), "update-index", "-z", "--index-info"); err != nil {
		return "", err
	}
	return index("", "write-tree")
}

// MergeLines merges a file as git does, and reports whether that went without a conflict.
func (b *Branch) MergeLines(file Versions) (merged []byte, isClean bool) {
	if file.Mine == nil || file.Theirs == nil {
		return nil, false
	}
	err := b.withOwnIndex(func(_ indexer, scratch string) (err error) {
		arguments := []string{"merge-file", "--stdout", "--quiet"}
		for i, content := range [][]byte{file.Mine, file.Base, file.Theirs} {
			name := filepath.Join(scratch, fmt.Sprint(i))
			arguments = append(arguments, name)
			err = errors.Join(err, os.WriteFile(name, content, 0o600))
		}
		output, mergeErr := b.git(arguments...)
		merged = append([]byte{}, output...)
		return errors.Join(err, mergeErr)
	})
	return merged, err == nil
}

// Incoming lists the files that differ in another commit.
func (b *Branch) Incoming(commit string) ([]string, error) {
	output, err := b.git("diff-tree", "-r", "-z", "--name-only", "--no-renames", "HEAD", commit)
	return splitAtNUL(output), err
}

// Advance moves the branch on to a commit that holds it. It drops the changes to some files, and keeps others.
func (b *Branch) Advance(commit string, dropped []string) (err error) {
	if len(dropped) > 0 {
		_, err = b.git(append([]string{"restore", "--staged", "--worktree", "--source=HEAD"}, literally(dropped)...)...)
	}
	if err == nil {
		_, err = b.git("-c", "merge.autoStash=false", "merge", "--quiet", "--ff-only", "--no-overwrite-ignore", commit)
	}
	if err != nil {
		return fmt.Errorf("git cannot take in %s: %w", b, err)
	}
	return nil
}

// Committed returns a file as the last commit has it, or nil.
func (b *Branch) Committed(path string) []byte {
	content, err := b.git("cat-file", "blob", "HEAD:"+path)
	if err != nil {
		return nil
	}
	return content
}

// Visit calls visit with a temporary copy of a folder as it was at a commit, which is named by its hash.
func (b *Branch) Visit(commit, folder string, visit func(dir string) error) error {
	if !hashPattern.MatchString(commit) {
		return fmt.Errorf("%q is not a commit", commit)
	}
	return b.withOwnIndex(func(index indexer, scratch string) error {
		dir := filepath.Join(scratch, "folder")
		if _, err := index("", "read-tree", commit+":"+folder); err != nil {
			return err
		}
		if _, err := index("", "checkout-index", "--all", "--prefix="+filepath.ToSlash(dir)+"/"); err != nil {
			return err
		}
		return visit(dir)
	})
}
