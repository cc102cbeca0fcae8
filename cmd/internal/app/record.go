package app

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"plumbline/data/ci"
	"plumbline/data/formats"
	"plumbline/data/match"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/data/safefile"
	"plumbline/data/textfile"
	"plumbline/model/words"
)

// Recorder files the output of a harness among the results.
type Recorder struct{ *Project }

// Recording asks to file a harness's output.
type Recording struct {
	Outputs []Output
	Build   string // "" for the CI service's, if any
	Now     time.Time
	Getenv  func(string) string
}

// Recorded says what was filed, and where.
type Recorded struct {
	Results, Dir string
	Files        int
	Build        results.BuildRecord
	// Existed means that these very files were filed for this build before.
	Existed bool
	// Unconfigured means that nothing names Results, so other commands will not look there.
	Unconfigured bool
}

// defaultResults is where a project without a configuration keeps what it records.
const defaultResults = "results"

// Record files the outputs with a build file, in a folder of their own that appears whole or not at all.
func (r Recorder) Record(ctx context.Context, recording Recording) (Recorded, error) {
	request := r.request()
	recorded := Recorded{Files: len(recording.Outputs), Build: r.describeBuild(recording)}
	var err error
	recorded.Results, recorded.Unconfigured, err = resultsFolder(request)
	if err != nil {
		return Recorded{}, err
	}
	outputs, err := loadOutputs(recording.Outputs, recorded.Results)
	if err != nil {
		return Recorded{}, err
	}
	day := recording.Now.UTC().Format(time.DateOnly)
	recorded.Dir = filepath.Join(recorded.Results, day, folderName(recorded.Build, ci.Job(recording.Getenv), outputs))

	if err := refuseGrown(outputs, recorded.Results); err != nil {
		return Recorded{}, err
	}

	// The draft is hidden from every reader, and near enough to its place to be renamed there.
	draft, err := os.MkdirTemp(nearestFolder(recorded.Results), ".plumbline-record-")
	if err != nil {
		return Recorded{}, cannotRecord(recorded.Results, err)
	}
	defer func() { _ = os.RemoveAll(draft) }() // a draft that stays is hidden, and does no harm
	content := filepath.Join(draft, "output")
	if err := writeOutputs(content, outputs, recorded.Build); err != nil {
		return Recorded{}, cannotRecord(recorded.Results, err)
	}
	if err := r.readBack(ctx, request, content, recorded.Dir, outputs); err != nil {
		return Recorded{}, fmt.Errorf("nothing was recorded: %w", err)
	}
	if err := os.MkdirAll(filepath.Dir(recorded.Dir), 0o777); err != nil {
		return Recorded{}, cannotRecord(recorded.Results, err)
	}
	if err := os.Rename(content, recorded.Dir); err != nil {
		if !areFiled(outputs, recorded.Dir) {
			return Recorded{}, cannotRecord(recorded.Dir, err)
		}
		recorded.Existed = true
	}
	return recorded, nil
}

func cannotRecord(folder string, err error) error {
	const remedy = "check that folder, or give --results with another"
	return fmt.Errorf("cannot record in %s: %w; %s", folder, textfile.Cause(err), remedy)
}

// resultsFolder returns the first of the results that is no file. It need not exist yet.
func resultsFolder(request match.Request) (folder string, isDefault bool, err error) {
	named := request.Results
	if len(named) == 0 {
		named = request.Config.Results
	}
	if len(named) == 0 {
		return filepath.Join(request.Config.Home(), defaultResults), true, nil
	}
	mayBeFolder := func(location string) bool {
		info, err := os.Stat(location)
		return err != nil || info.IsDir()
	}
	if at := slices.IndexFunc(named, mayBeFolder); at >= 0 {
		return named[at], false, nil
	}
	const remedy = "give --results DIR, or add a folder to results in plumbline.toml"
	return "", false, fmt.Errorf("the results (%s) have no folder to record in; %s", words.Some(named, 3, ", "), remedy)
}

func nearestFolder(location string) string {
	for filepath.Dir(location) != location {
		if _, err := os.Stat(location); err == nil {
			break
		}
		location = filepath.Dir(location)
	}
	return location
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9]+`)

// folderName differs for any other run, so the folders of jobs on several machines can be merged.
// It holds the job's name, since runs that split by their files' names are reported, and those of a matrix may.
func folderName(build results.BuildRecord, job string, outputs []Output) string {
	const longest, digestBytes = 40, 6
	digest := sha256.New()
	_, _ = fmt.Fprintf(digest, "%q", []string{build.Build, build.Commit, build.Branch, build.Hardware})
	for _, output := range outputs {
		_, _ = fmt.Fprintf(digest, "%q %x", output.Name, sha256.Sum256(output.Content))
	}
	safe := func(name string) string {
		name = unsafeInName.ReplaceAllString(name, "_")
		return name[:min(len(name), longest)]
	}
	return words.Join("-", safe(build.Build), safe(job), fmt.Sprintf("%x", digest.Sum(nil)[:digestBytes]))
}

func writeOutputs(dir string, outputs []Output, build results.BuildRecord) error {
	files := []safefile.File{{Path: filepath.Join(dir, results.BuildFileName), Content: build.Encode()}}
	for _, output := range outputs {
		file := safefile.File{Path: filepath.Join(dir, output.Name), Content: output.Content}
		if err := os.MkdirAll(filepath.Dir(file.Path), 0o777); err != nil {
			return err
		}
		files = append(files, file)
	}
	return safefile.Write(files...)
}

func areFiled(outputs []Output, dir string) bool {
	return !slices.ContainsFunc(outputs, func(output Output) bool {
		content, err := textfile.Read(filepath.Join(dir, output.Name))
		return err != nil || !slices.Equal(content, output.Content)
	})
}

// readBack reads a draft as any command will at its destination, and fails unless every output is read whole.
func (r Recorder) readBack(ctx context.Context, request match.Request, draft, dir string, outputs []Output) error {
	var sources []results.Format
	for _, output := range outputs {
		from, to := filepath.Join(draft, output.Name), filepath.Join(dir, output.Name)
		sources = append(sources, formats.SourceOfDraft(request.Config, from, to))
	}
	scanner, err := request.NewScanner(ctx, []string{draft}, sources...)
	if err != nil {
		return err
	}
	if err := scanner.ReadSince(ctx, 0, request.Progress); err != nil {
		return err
	}
	read := scanner.Files()
	for _, output := range outputs {
		name := filepath.ToSlash(output.Name)
		for _, warning := range scanner.Warnings() {
			if warning.File != name {
				continue
			}
			warning.File = output.source()
			if warning.Skipped {
				return errors.New(warning.String())
			}
			r.Listener.Warn(warning)
		}
		switch {
		case read[name] && output.isUnnamed && namesWhatRan(scanner, name):
			return fmt.Errorf("%s: in this format the file's name says what ran; give it with --name", output.source())
		case read[name]:
		case len(read) > 0 && scanner.Formats()[name] != "": // it describes the others, as asv's benchmarks.json does
		case paths.Ignored(output.Name):
			return fmt.Errorf("%s: a hidden file is never read; rename it", output.source())
		case len(request.Config.SourceMappings) > 0:
			const unread = "%s: it is in none of the result formats, and no [[source]] names %s; " +
				"add **/%s to one's files"
			return fmt.Errorf(unread, output.source(), paths.Portable(filepath.Join(dir, output.Name)), name)
		default:
			return fmt.Errorf("%s: it is in none of the result formats; see docs/formats.md", output.source())
		}
	}
	return nil
}

// namesWhatRan reports whether a file's runs have taken their model from its name.
func namesWhatRan(scanner *results.Scanner, name string) bool {
	found, _ := scanner.Results() // a fault is reported when they are read for good
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	return slices.ContainsFunc(found, func(r *results.Result) bool { return r.File == name && r.Subject.Model == stem })
}
