package results

import (
	"math"
	"path"
	"path/filepath"
	"slices"

	"plumbline/data/paths"
	"plumbline/model"
)

// Trial returns every run read so far as those of one trial, whatever their dates, builds and branches.
// A hardware, if given, is that of the runs that name none, or only their processor.
func (s *Scanner) Trial(number int, hardware string) []*Result {
	build := &model.Build{Trial: number + 1}
	for _, r := range s.readers {
		for _, cohort := range r.cohorts {
			cohort.Build = build
			// It comes after all of history, whose earliest run gives a metric its unit.
			cohort.At = math.MaxInt32 + int64(number)
		}
	}
	all := resultsOf(s.readers...)
	dropShortfalls(all, s.options.MaxFailedPct)
	moved := movedSubjects{}
	for _, result := range all {
		if hardware != "" && (result.Subject.Hardware == "" || result.Subject.IsProcessor) {
			result.Subject = moved.with(subjectChange{from: result.Subject, hardware: hardware})
		}
	}
	return all
}

// IsTrial reports whether the file is a trial's. It then needs no date, and no failure in it may go unsaid.
func (f *File) IsTrial() bool { return f.reader.options.IsTrial }

// Without returns the results that are in none of the files of some others.
func Without(all, others []*Result) []*Result {
	names, files := map[string]bool{}, map[string]bool{}
	var last *Cohort // a file's results come together
	for _, result := range others {
		if result.Cohort != last {
			last = result.Cohort
			names[path.Base(result.File)], files[result.realPath()] = true, true
		}
	}
	var isInOthers bool
	return slices.DeleteFunc(all, func(result *Result) bool {
		if result.Cohort != last {
			last = result.Cohort
			isInOthers = names[path.Base(last.File)] && files[last.realPath()]
		}
		return isInOthers
	})
}

func (c *Cohort) realPath() string {
	location := filepath.Join(c.folder.path, path.Base(c.File))
	if real, err := paths.Real(location); err == nil {
		return real
	}
	return location
}
