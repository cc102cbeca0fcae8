package git

import (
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
		return "", fmt.Errorf("this branch shares no commit with %s; %s", b, b.fetchRemedy("give it another name"))
	}
	index, scratch, err := b.withOwnIndex()
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	both, err := index.readBoth(base, head, tip)
	if err != nil {
		return "", fmt.Errorf("git cannot merge %s: %w; merge it with `git pull`", b, err)
	}
	contents, err := resolve(both)
	if err != nil {
		return "", err
	}
	arguments := []string{"commit-tree", "-p", head, "-p", tip, "-m", b.signed("Merge " + b.String())}
	if b.ask("config", "--bool", "commit.gpgSign") == "true" {
		arguments = append(arguments, "-S")
	}
	tree, err := index.writeTree(both, contents)
	if err == nil {
		commit, err = b.run(append(arguments, strings.TrimSpace(tree))...)
	}
	if err != nil {
		return "", fmt.Errorf("git cannot commit the merge with %s: %w", b, err)
	}
	return strings.TrimSpace(commit), nil
}

// withOwnIndex returns the repository with an index that is not the user's, in a folder that the caller removes.
func (r Repository) withOwnIndex() (index Repository, scratch string, err error) {
	scratch, err = os.MkdirTemp("", "plumbline-git-")
	return r.with("GIT_INDEX_FILE=" + filepath.Join(scratch, "index")), scratch, err
}

// readBoth merges the files that one side has changed, and returns the others.
func (r Repository) readBoth(base, head, tip string) ([]Versions, error) {
	if _, err := r.run("read-tree", "-m", "-i", "--aggressive", base, head, tip); err != nil {
		return nil, err
	}
	unmerged, err := r.run("ls-files", "--unmerged", "-z")
	var both []Versions
	for _, line := range split(unmerged, 0) {
		about, path, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about) // the mode, the id and the stage
		if len(both) == 0 || both[len(both)-1].Path != path {
			both = append(both, Versions{Path: path})
		}
		file := &both[len(both)-1]
		content, err := r.run("cat-file", "blob", fields[1])
		if err != nil {
			return nil, fmt.Errorf("both sides have changed %s: %w", path, err)
		}
		stages := map[string]*[]byte{"1": &file.Base, "2": &file.Mine, "3": &file.Theirs}
		*stages[fields[2]] = []byte(content)
		file.mode = fields[0]
	}
	return both, err
}

func (r Repository) writeTree(both []Versions, contents [][]byte) (string, error) {
	var entries strings.Builder
	for i, file := range both {
		id, err := r.feed(string(contents[i]), "hash-object", "-w", "--stdin")
		if err != nil {
			return "", err
		}
		if contents[i] == nil {
			file.mode = "0" // which removes it
		}
		fmt.Fprintf(&entries, "%s %s\t%s\x00", file.mode, strings.TrimSpace(id), file.Path)
	}
	if _, err := r.feed(entries.String(), "update-index", "-z", "--index-info"); err != nil {
		return "", err
	}
	return r.run("write-tree")
}

// MergeLines merges a file as git does, and reports whether that went without a conflict.
func (b *Branch) MergeLines(file Versions) (merged []byte, isClean bool) {
	if file.Mine == nil || file.Theirs == nil {
		return nil, false
	}
	scratch, err := os.MkdirTemp("", "plumbline-git-")
	if err != nil {
		return nil, false
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	for name, content := range map[string][]byte{"mine": file.Mine, "base": file.Base, "theirs": file.Theirs} {
		if os.WriteFile(filepath.Join(scratch, name), content, 0o600) != nil {
			return nil, false
		}
	}
	output, err := In(scratch).run("merge-file", "--stdout", "--quiet", "mine", "base", "theirs")
	return []byte(output), err == nil
}

// Advance moves the branch on to a commit that holds it. It drops the changes to some files, and keeps others.
func (b *Branch) Advance(commit string, dropped []string) (err error) {
	if len(dropped) > 0 {
		restore := []string{"restore", "--staged", "--worktree", "--source=HEAD", "--"}
		_, err = b.literal().run(append(restore, dropped...)...)
	}
	if err == nil {
		_, err = b.run("-c", "merge.autoStash=false", "merge", "--quiet", "--ff-only", "--no-overwrite-ignore", commit)
	}
	if err != nil {
		return fmt.Errorf("git cannot take in %s: %w", b, err)
	}
	return nil
}

// Committed returns a file as the last commit has it, or nil.
func (b *Branch) Committed(path string) []byte {
	content, err := b.run("cat-file", "blob", "HEAD:"+path)
	if err != nil {
		return nil
	}
	return []byte(content)
}

// Visit calls visit with a temporary copy of a folder as it was at a commit, which is named by its hash.
// It does nothing if there is no such commit or folder.
func (b *Branch) Visit(commit, folder string, visit func(dir string)) {
	if !hashPattern.MatchString(commit) {
		return
	}
	index, scratch, err := b.withOwnIndex()
	if err != nil {
		return
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	dir := filepath.Join(scratch, "folder")
	_, readErr := index.run("read-tree", commit+":"+folder)
	_, copyErr := index.run("checkout-index", "--all", "--prefix="+filepath.ToSlash(dir)+"/")
	if readErr == nil && copyErr == nil {
		visit(dir)
	}
}
