package store

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"plumbline/data/safefile"
	"plumbline/data/textfile"
	"plumbline/model"
)

// Bisection keeps the runs between two commits, where git ignores them. Each is a folder with the command's own
// output, which appears whole or not at all. Other commands have other runs.
type Bisection struct {
	Commands BisectCommands

	home Home
	name string // of the two commits
}

// BisectCommands are what a bisection measures with.
type BisectCommands struct {
	Run   string `json:"run"`
	Setup string `json:"setup"`
}

// Bisection finds the runs between two commits, with the commands that were used last.
func (h Home) Bisection(good, bad string) *Bisection {
	b := &Bisection{home: h, name: model.ShortCommit(good) + "-" + model.ShortCommit(bad)}
	_ = load(h.path(outputFolder+"/"+b.commandsFile()), &b.Commands) // without them, the user is asked
	return b
}

func (b *Bisection) commandsFile() string { return "bisect/" + b.name + "/commands.json" }

func (b *Bisection) runsFolder() string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", b.Commands))
	return b.home.path(fmt.Sprintf("%s/bisect/%s/%x", outputFolder, b.name, digest[:6]))
}

// KeptRun is one run of a commit: the folder of its output, or else why it has none.
type KeptRun struct{ Commit, Dir, Failure string }

const failedSuffix = ".failed"

// Runs lists those of the commands, the oldest first.
func (b *Bisection) Runs() []KeptRun {
	entries, _ := os.ReadDir(b.runsFolder()) // there may be none yet
	var runs []KeptRun
	for _, entry := range entries {
		path := filepath.Join(b.runsFolder(), entry.Name())
		name, hasFailed := strings.CutSuffix(entry.Name(), failedSuffix)
		_, commit, isRun := strings.Cut(name, "_")
		switch {
		case !isRun || strings.HasPrefix(name, "."):
		case hasFailed:
			cause, _ := os.ReadFile(path)
			runs = append(runs, KeptRun{Commit: commit, Failure: cmp.Or(string(cause), "it failed")})
		default:
			runs = append(runs, KeptRun{Commit: commit, Dir: path})
		}
	}
	return runs
}

// Keep saves a run, with a copy of its folder.
func (b *Bisection) Keep(run KeptRun) error {
	if _, err := b.home.Export(b.commandsFile(), appendJSON(nil, b.Commands)); err != nil {
		return err
	}
	path := filepath.Join(b.runsFolder(), fmt.Sprintf("%d_%s", time.Now().UnixNano(), run.Commit))
	err := os.MkdirAll(b.runsFolder(), 0o777)
	if err == nil && run.Failure != "" {
		return safefile.Write(safefile.File{Path: path + failedSuffix, Content: []byte(run.Failure)})
	}
	if err == nil {
		err = copyWhole(run.Dir, path)
	}
	if err != nil {
		return fmt.Errorf("cannot keep the run in %s: %w; check that the disk has room", path, textfile.Cause(err))
	}
	return nil
}

// copyWhole copies a folder by way of a hidden draft, so that it appears whole or not at all.
func copyWhole(from, to string) error {
	draft := filepath.Join(filepath.Dir(to), ".draft")
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	if err := os.CopyFS(draft, os.DirFS(from)); err != nil {
		return err
	}
	return os.Rename(draft, to)
}

// Conclude saves the commit that was found for a series, in place of an earlier answer, and returns its folder.
func (b *Bisection) Conclude(culprit model.Culprit) (string, error) {
	name := fmt.Sprintf("%s/%s-%s.json", bisectedFolder, b.name, culprit.Series)
	return b.home.path(bisectedFolder), b.home.save(writing(name, append(appendJSON(nil, culprit), '\n')))
}
