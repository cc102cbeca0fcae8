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

var (
	errEmpty    = errors.New("the file is empty; fetch it again or remove it")
	errNoFormat = errors.New("it is in none of the result formats; see docs/formats.md")
)

// passedOver is a file that gave neither a run nor a warning. It is named later if a file with a like name gave a run.
type passedOver struct {
	name  string
	cause error
}

func (r *reader) passOver(name string, cause error) {
	r.passedOver = append(r.passedOver, passedOver{name, cause})
}

// whyRemnant says how a file is empty, or cut off; nil if it is neither.
func (f *File) whyRemnant() error {
	switch text := bytes.Trim(f.Text, " \t\r\n\x00"); {
	case len(text) == 0:
		return errEmpty
	case f.JSON.Exists() && len(bytes.TrimSpace(text[1:len(text)-1])) == 0:
		return errNoMeasurement
	case jsontree.IsCutShort(f.jsonError):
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

// kindOfName leaves out the numbers and commits in which two builds' names differ: bench-20260601-9f2c1e7.txt gives
// bench-0-0.txt. It runs for every file, and a regexp is too slow for that.
func kindOfName(name string) string {
	const shortestCommit = 7
	var kind []byte
	for rest := path.Base(name); rest != ""; {
		skipped := strings.TrimLeft(rest, "0123456789abcdef")
		if len(rest)-len(skipped) < shortestCommit {
			skipped = strings.TrimLeft(rest, "0123456789")
		}
		if skipped == rest {
			kind, rest = append(kind, rest[0]), rest[1:]
		} else {
			kind, rest = append(kind, '0'), skipped
		}
	}
	return string(kind)
}

// remnantWarnings names the files that were passed over though one of the same name, on another day, gave a run.
func (s *Scanner) remnantWarnings() []model.Warning {
	var remnants []passedOver
	for _, r := range s.readers {
		remnants = append(remnants, r.passedOver...)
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
