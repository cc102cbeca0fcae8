package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plumbline/data/safefile"
	"plumbline/model"
)

// RenamesFolder holds a file for each answer to "is this the same test?". The file is named for the two names,
// and two branches that give one answer write the same bytes.
type RenamesFolder string

// RenamesIn returns the folder that lies beside a project's reviews.
func RenamesIn(reviews string) RenamesFolder { return RenamesFolder(filepath.Join(reviews, "renames")) }

type renameFile struct {
	model.Rename
	Same bool `json:"same"`
}

// Load reads the answers. A file that cannot be read is left out, with a warning.
func (f RenamesFolder) Load() (renames model.Renames, warnings []model.Warning) {
	names, _ := jsonFiles(string(f)) // most projects have none
	for _, name := range names {
		path := filepath.Join(string(f), name)
		var answer renameFile
		raw, err := read(path)
		if err == nil {
			err = decode(path, raw, &answer)
		}
		if err == nil && !isWhole(answer.Rename) {
			err = damaged(path, errors.New("it needs two tests, or two cases"))
		}
		switch {
		case err != nil:
			warnings = append(warnings, model.Warning{Message: "a rename is left out: " + err.Error(), OfThisRun: true})
		case answer.Same:
			renames.Same = append(renames.Same, answer.Rename)
		default:
			renames.Different = append(renames.Different, answer.Rename)
		}
	}
	return renames, warnings
}

func isWhole(r model.Rename) bool {
	return r.Old.Test != "" && r.New.Test != "" && (r.Old.Case == "") == (r.New.Case == "")
}

func (f RenamesFolder) pathOf(r model.Rename) string {
	names := strings.Join([]string{r.Old.Case, r.Old.Test, r.New.Case, r.New.Test}, "\n")
	return filepath.Join(string(f), Slug(names)+".json")
}

// Save adds answers. Each replaces any earlier one on the same two names.
func (f RenamesFolder) Save(answers model.Renames) error {
	var files []safefile.File
	var outdated []string
	for same, renames := range map[bool][]model.Rename{true: answers.Same, false: answers.Different} {
		for _, rename := range renames {
			content := appendJSON(nil, renameFile{rename, same}, jsontext.WithIndent("  "))
			files = append(files, safefile.File{Path: f.pathOf(rename), Content: append(content, '\n')})
			outdated = append(outdated, f.pathOf(rename.Reversed()))
		}
	}
	if len(files) == 0 {
		return nil
	}
	if err := refuseLink(string(f)); err != nil {
		return err
	}
	if err := makeFolder(string(f)); err != nil {
		return err
	}
	for _, path := range outdated {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	include := safefile.File{Path: filepath.Join(string(f), gitignoreFile), Content: []byte("!*.json\n!/.gitignore\n")}
	return safefile.Write(append(files, include)...)
}
