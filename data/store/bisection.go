package store

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plumbline/data/safefile"
	"plumbline/data/textfile"
	"plumbline/model"
)

const (
	bisectFolder = "bisect"
	commandsFile = "commands.json"
)

// Bisection keeps the runs between two commits, where git ignores them. Each is a folder with the command's own
// output, which appears whole or not at all. Other commands have other runs.
type Bisection struct {
	// Dir is the folder of the two commits.
	Dir      string
	Commands BisectCommands
}

// BisectCommands are what a bisection measures with.
type BisectCommands struct {
	Run   string `json:"run"`
	Setup string `json:"setup"`
}

// OpenBisection finds the runs between two commits, with the commands that were used last.
func OpenBisection(reviews, good, bad string) *Bisection {
	name := model.ShortCommit(good) + "-" + model.ShortCommit(bad)
	b := &Bisection{Dir: filepath.Join(reviews, outputFolder, bisectFolder, name)}
	if saved, err := os.ReadFile(filepath.Join(b.Dir, commandsFile)); err == nil {
		_ = json.Unmarshal(saved, &b.Commands) // without them, the user is asked
	}
	return b
}

func (b *Bisection) runsFolder() string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", b.Commands))
	return filepath.Join(b.Dir, fmt.Sprintf("%x", digest[:6]))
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
	if err := keepJSON(b, commandsFile, b.Commands); err != nil {
		return err
	}
	path := filepath.Join(b.runsFolder(), fmt.Sprintf("%d_%s", time.Now().UnixNano(), run.Commit))
	draft := filepath.Join(b.runsFolder(), ".draft")
	err := cmp.Or(os.RemoveAll(draft), os.MkdirAll(b.runsFolder(), 0o777))
	if err == nil && run.Failure != "" {
		return safefile.Write(safefile.File{Path: path + failedSuffix, Content: []byte(run.Failure)})
	}
	if err == nil {
		err = os.CopyFS(draft, os.DirFS(run.Dir))
	}
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		return fmt.Errorf("cannot keep the run in %s: %w; check that the disk has room", b.Dir, textfile.Cause(err))
	}
	return nil
}

// Conclude saves the commit that a search of these runs found, or forgets it if that is nil.
// The name tells apart the searches for different series.
func (b *Bisection) Conclude(name string, culprit *model.Culprit) error {
	file := "found-" + Slug(name) + ".json"
	if culprit == nil {
		return os.RemoveAll(filepath.Join(b.Dir, file))
	}
	return keepJSON(b, file, culprit)
}

// Culprits lists the commits that a project's bisections have found.
func Culprits(reviews string) []model.Culprit {
	folder := os.DirFS(filepath.Join(reviews, outputFolder, bisectFolder))
	files, _ := fs.Glob(folder, "*/found-*.json") // the pattern is sound
	var culprits []model.Culprit
	for _, file := range files {
		var culprit model.Culprit
		if saved, err := fs.ReadFile(folder, file); err == nil && json.Unmarshal(saved, &culprit) == nil {
			culprits = append(culprits, culprit)
		}
	}
	return culprits
}

func keepJSON[T any](b *Bisection, name string, value T) error {
	content, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	if err = cmp.Or(err, os.MkdirAll(b.Dir, 0o777)); err != nil {
		return fmt.Errorf("cannot keep runs in %s: %w; check that it is writable", b.Dir, textfile.Cause(err))
	}
	ignore := safefile.File{Path: filepath.Join(b.Dir, gitignoreFile), Content: []byte("*\n")}
	return safefile.Write(ignore, safefile.File{Path: filepath.Join(b.Dir, name), Content: content})
}
