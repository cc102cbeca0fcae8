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
	errEmpty         = errors.New("the file is empty; fetch it again or remove it")
	errNoMeasurement = errors.New("it holds no measurement; run the benchmarks again, or remove it")
	errNoResult      = errors.New("its build left no result; run the benchmarks again, or remove its folder")
	errNoFormat      = errors.New("it is in none of the result formats; see docs/formats.md")
)

// damage explains a file that no format recognised but that looks like a result; nil for any other file.
func (f *File) damage() error {
	cause := f.whyRemnant()
	mustBeText := f.Expected() || f.HasExtension(".json", ".jsonl", ".csv", ".tsv")
	switch {
	case errors.Is(cause, errEmpty) && mustBeText:
		return cause
	case f.textError != nil && mustBeText:
		return f.textError
	case f.jsonError != nil && (f.Expected() || f.reader.catalog.resembles(f.Text)):
		return f.whyNotJSON()
	case !f.JSON.Exists() && f.HasExtension(".json") && f.reader.catalog.resembles(f.Text):
		return errors.New("it has other text before its JSON; remove that")
	case cause != nil && f.NamedLikeResult():
		return cause
	case f.Expected():
		return errNoFormat
	}
	return nil
}

// whyRemnant says how a file is empty, or cut off; nil if it is neither.
func (f *File) whyRemnant() error {
	switch text := bytes.Trim(f.Text, " \t\r\n\x00"); {
	case len(text) == 0:
		return errEmpty
	case f.JSON.Exists() && len(bytes.TrimSpace(text[1:len(text)-1])) == 0:
		return errNoMeasurement
	case jsontree.IsCutShort(f.jsonError):
		return f.whyNotJSON()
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
	if isSideFile(base) {
		return false
	}
	hasUsualStem := usualStem.MatchString(strings.ToLower(strings.TrimSuffix(base, path.Ext(base))))
	return slices.ContainsFunc(quantity.Words(base), harnessWord.MatchString) ||
		hasUsualStem && f.HasExtension(".txt", ".json")
}

func isSideFile(name string) bool {
	words := quantity.Words(path.Base(name))
	ending := words[max(0, len(words)-2):] // the extension, and the word before it
	return slices.ContainsFunc(ending, func(word string) bool { return slices.Contains(sideWords, word) })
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

// crashedBuild names a build file that is newer than every run, if nothing below it gave a run or a warning.
func (s *Scanner) crashedBuild(cohorts []*Cohort) []model.Warning {
	build := s.newestBuild
	isAsNew := func(cohort *Cohort) bool { return cohort.At >= build.stated.time.Unix() }
	speaks := func(file offeredFile) bool { return file.passedOver == nil && strings.HasPrefix(file.name, build.name) }
	if build.stated.time.IsZero() || slices.ContainsFunc(cohorts, isAsNew) || slices.ContainsFunc(s.offered(), speaks) {
		return nil
	}
	return []model.Warning{skipped(build.name+BuildFileName, errNoResult)}
}

// trialRemnants names the files that are empty or cut off, beside a result with the same extension. A trial has no
// other day whose names would show them to be results.
func trialRemnants(files []offeredFile) []model.Warning {
	isOther := func(file offeredFile) bool { return errors.Is(file.passedOver, errNoFormat) || isSideFile(file.name) }
	return remnantWarnings(slices.DeleteFunc(files, isOther), path.Ext)
}

// remnantWarnings names the files that were passed over though one with the same kind of name gave a run.
func remnantWarnings(files []offeredFile, kindOf func(name string) string) (warnings []model.Warning) {
	if !slices.ContainsFunc(files, func(file offeredFile) bool { return file.passedOver != nil }) {
		return nil
	}
	for _, alike := range model.GroupBy(files, func(file offeredFile) string { return kindOf(file.name) }) {
		isResult := slices.ContainsFunc(alike, func(file offeredFile) bool { return file.gaveRuns })
		for _, file := range alike {
			if isResult && file.passedOver != nil {
				warnings = append(warnings, skipped(file.name, file.passedOver))
			}
		}
	}
	return warnings
}
