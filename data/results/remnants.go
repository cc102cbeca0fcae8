package results

import (
	"bytes"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/model"
	"plumbline/model/quantity"
)

var errEmpty = errors.New("the file is empty; fetch it again or remove it")

// remnant is a file with too little in it to tell its format. Only a name can show that it was meant as a result.
type remnant struct {
	name  string
	cause error
}

// whyRemnant says how a file is empty, or cut off; nil if it is neither.
func (f *File) whyRemnant() error {
	fault, isMalformed := errors.AsType[*jsontree.Error](f.jsonError)
	switch text := bytes.Trim(f.Text, " \t\r\n\x00"); {
	case len(text) == 0:
		return errEmpty
	case f.JSON.Exists() && len(bytes.TrimSpace(text[1:len(text)-1])) == 0:
		return ErrNoMeasurement
	case isMalformed && fault.IsCutShort():
		return f.CheckJSON()
	}
	return nil
}

var (
	harnessWord = regexp.MustCompile(`bench|^(jmh|criterion|hyperfine)$`)
	usualStem   = regexp.MustCompile(`^(output|results?)[-_.\d]*$`)
	// sideWords name what a run leaves beside its result, and is empty when all went well.
	sideWords = strings.Fields("err stderr error errors warnings failures regressions lock done")
)

// NamedLikeResult reports whether the file's name is one that people give to a harness's output.
func (f *File) NamedLikeResult() bool {
	base := f.entry.base
	words := quantity.Words(base)
	ending := words[max(0, len(words)-2):] // the extension, and the word before it
	if slices.ContainsFunc(ending, func(word string) bool { return slices.Contains(sideWords, word) }) {
		return false
	}
	hasUsualStem := usualStem.MatchString(strings.ToLower(strings.TrimSuffix(base, path.Ext(base))))
	return slices.ContainsFunc(words, harnessWord.MatchString) || hasUsualStem && f.HasExtension(".txt", ".json")
}

// changing matches what differs between the names of two nights' files: commits, dates and numbers.
var changing = regexp.MustCompile(`[0-9a-f]{7,}|\d+`)

func kindOfName(name string) string { return changing.ReplaceAllString(path.Base(name), "0") }

// remnantWarnings names the remnants that are called like a file which gave a run.
func (s *Scanner) remnantWarnings() []model.Warning {
	var remnants []remnant
	for _, r := range s.readers {
		remnants = append(remnants, r.remnants...)
	}
	if len(remnants) == 0 {
		return nil
	}
	isResult := map[string]bool{}
	for name := range s.Files() {
		isResult[kindOfName(name)] = true
	}
	var warnings []model.Warning
	for _, r := range remnants {
		if isResult[kindOfName(r.name)] {
			warnings = append(warnings, skipped(r.name, r.cause))
		}
	}
	return warnings
}
