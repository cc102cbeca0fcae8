package store

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plumbline/model"
)

// Home is the folder that holds a project's reviews, and beside them what outlasts a review. Each such thing is a
// small file, named so that two branches which say the same write the same bytes, and otherwise other files.
type Home string

// The folders beside the reviews, which are committed.
const (
	knownFolder    = "known"
	renamesFolder  = "renames"
	settledFolder  = "settled"
	bisectedFolder = "bisected"
)

func (h Home) path(name string) string { return filepath.Join(string(h), name) }

// Shared returns the folders beside the reviews.
func (h Home) Shared() []string {
	return []string{h.path(knownFolder), h.path(renamesFolder), h.path(settledFolder), h.path(bisectedFolder)}
}

// save keeps the files that it writes in git, even where the project ignores such as *.json.
func (h Home) save(e edit) error {
	for _, name := range slices.Collect(maps.Keys(e.Write)) {
		e.Write[path.Dir(name)+"/"+gitignoreFile] = "!*" + path.Ext(name) + "\n!/" + gitignoreFile + "\n"
	}
	return e.makeIn(string(h))
}

// Export saves a file that can be made again where git ignores it, and returns its path.
func (h Home) Export(name string, content []byte) (string, error) {
	e := writing(outputFolder+"/"+name, content)
	e.Write[outputFolder+"/"+gitignoreFile] = "*\n"
	return h.path(outputFolder + "/" + name), e.makeIn(string(h))
}

// renameFile is one answer to "is this the same test?".
type renameFile struct {
	model.Rename
	Same bool `json:"same"`
}

func (r renameFile) isWhole() bool {
	return r.Old.Test != "" && r.New.Test != "" && (r.Old.Case == "") == (r.New.Case == "")
}

// RenamesFolder is where the answers about renames are.
func (h Home) RenamesFolder() string { return h.path(renamesFolder) }

// Renames reads the answers. A file that cannot be read is left out, with a warning.
func (h Home) Renames() (renames model.Renames, warnings []model.Warning) {
	names, _ := jsonFiles(h.RenamesFolder()) // most projects have none
	for _, name := range names {
		path := filepath.Join(h.RenamesFolder(), name)
		var answer renameFile
		err := load(path, &answer)
		if err == nil && !answer.isWhole() {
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

// SaveRenames adds answers. Each replaces any earlier one on the same two names.
func (h Home) SaveRenames(answers model.Renames) error {
	nameOf := func(r model.Rename) string {
		names := []string{r.Old.Case, r.Old.Test, r.New.Case, r.New.Test}
		return renamesFolder + "/" + Slug(strings.Join(names, "\n")) + ".json"
	}
	e := edit{Write: map[string]string{}}
	for _, rename := range slices.Concat(answers.Same, answers.Different) {
		answer := renameFile{rename, slices.Contains(answers.Same, rename)}
		e.Write[nameOf(rename)] = string(appendJSON(nil, answer, jsontext.WithIndent("  "))) + "\n"
		e.Remove = append(e.Remove, nameOf(rename.Reversed()))
	}
	// Git may show a test renamed, and renamed back.
	e.Remove = slices.DeleteFunc(e.Remove, func(name string) bool { return e.Write[name] != "" })
	return h.save(e)
}

// Settled returns the ids of the warnings that the project no longer wants to see.
func (h Home) Settled() map[string]bool {
	entries, _ := os.ReadDir(h.path(settledFolder)) // most projects have none
	ids := map[string]bool{}
	for _, entry := range entries {
		if id, isOne := strings.CutSuffix(entry.Name(), ".txt"); isOne {
			ids[id] = true
		}
	}
	return ids
}

// Settle settles a warning, or takes that back.
func (h Home) Settle(warning model.Warning, settled bool) error {
	name := settledFolder + "/" + warning.ID() + ".txt"
	if !settled {
		return h.save(edit{Remove: []string{name}})
	}
	about := cmp.Or(warning.Topic, warning.Message)
	if warning.Skipped {
		about = "skipped: " + warning.File // the cause may quote the file
	}
	return h.save(writing(name, []byte(about+"\n")))
}

// Culprits lists the commits that the project's bisections have found.
func (h Home) Culprits() []model.Culprit {
	names, _ := jsonFiles(h.path(bisectedFolder)) // most projects have none
	var culprits []model.Culprit
	for _, name := range names {
		var culprit model.Culprit
		if load(filepath.Join(h.path(bisectedFolder), name), &culprit) == nil { // bisect writes a damaged one again
			culprits = append(culprits, culprit)
		}
	}
	return culprits
}
