package results

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"plumbline/data/parallel"
	"plumbline/model"
)

// Scanner reads the results below some folders, and only as far back as it is asked to.
type Scanner struct {
	folders []*folder // not listed yet
	files   []entry   // not read yet
	covered []string  // the real paths of the trees being walked
	catalog catalog
	options Options
	readers []*reader

	newestBuild folder // the listed one whose build file has the latest date

	added        map[string]bool    // the real paths that AddFile has taken
	addedFolders map[string]*folder // and their folders, by path

	warnings  []model.Warning // of the walk
	ofAllRuns []model.Warning // as of the last call of Results
}

// Progress counts files. Another goroutine may read it during a scan.
type Progress struct{ Done, Total atomic.Int64 }

// NewScanner lists the folders and files that roots name, and reads nothing yet.
// Each file will go to the first of the formats that recognises it.
func NewScanner(ctx context.Context, roots []string, formats []Format, options Options) (*Scanner, error) {
	s := &Scanner{catalog: formats, options: options, added: map[string]bool{}, addedFolders: map[string]*folder{}}
	for range parallel.Workers() {
		s.readers = append(s.readers, newReader(s.catalog, options))
	}
	if err := s.addRoots(roots); err != nil {
		return nil, err
	}
	return s, s.walk(ctx, math.MaxInt32)
}

// Unread returns the dates that the names of the unread files and folders give, ascending. None is in the future.
func (s *Scanner) Unread() []model.Date {
	days := map[model.Date]bool{}
	for _, f := range s.folders {
		days[f.latest] = true
	}
	for _, f := range s.files {
		days[f.hint] = true
	}
	last := lastPossibleDay()
	maps.DeleteFunc(days, func(day model.Date, _ bool) bool { return day == 0 || day > last })
	return slices.Sorted(maps.Keys(days))
}

// ListAll lists every folder, so that Unread misses no date.
func (s *Scanner) ListAll(ctx context.Context) error { return s.walk(ctx, 0) }

// hintSlackDays allows for a build that began before the day in a file's name, or ran past its folder's.
const hintSlackDays = 2

// ReadSince reads every unread file that may hold a run of that day or a later one.
func (s *Scanner) ReadSince(ctx context.Context, since model.Date, progress *Progress) error {
	since -= hintSlackDays
	if err := s.walk(ctx, since); err != nil {
		return err
	}
	due := take(&s.files, func(e entry) bool { return e.hint == 0 || e.hint >= since })
	progress.Total.Add(int64(len(due)))
	return parallel.For(ctx, len(due), func(worker, i int) {
		s.readers[worker].load(due[i])
		progress.Done.Add(1)
	})
}

// Results returns every run read so far that is of no other branch, each with its build, and each file's in order.
// It fails if nothing says which of several branches counts.
func (s *Scanner) Results() ([]*Result, error) {
	var cohorts []*Cohort
	for _, r := range s.readers {
		cohorts = append(cohorts, r.cohorts...)
	}
	for _, cohort := range cohorts {
		cohort.Build = nil
	}
	crashed := s.crashedBuild(cohorts)
	cohorts, future := withoutFuture(cohorts)
	cohorts, warnings, err := keepBranch(cohorts, s.options.Branch)
	if err != nil {
		return nil, err
	}
	assignBuilds(cohorts)
	all := resultsOf(s.readers...)
	s.ofAllRuns = slices.Concat(crashed, future, warnings, compareRuns(all, s.options))
	return all, nil
}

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
	s.ofAllRuns = append(dropThousands(all), trialRemnants(s.offered())...)
	moved := movedSubjects{}
	for _, result := range all {
		if hardware != "" && (result.Subject.Hardware == "" || result.Subject.IsProcessor) {
			result.Subject = moved.with(subjectChange{from: result.Subject, hardware: hardware})
		}
	}
	return all
}

func (s *Scanner) offered() []offeredFile {
	var files [][]offeredFile
	for _, r := range s.readers {
		files = append(files, r.files)
	}
	return slices.Concat(files...)
}

// Files returns the set of the files that have given a run so far, of any branch.
func (s *Scanner) Files() map[string]bool {
	files := map[string]bool{}
	for _, file := range s.offered() {
		if file.gaveRuns {
			files[file.name] = true
		}
	}
	return files
}

// Formats returns the name of the format of each file that one has recognised so far, whether or not it could be read.
func (s *Scanner) Formats() map[string]string {
	formats := map[string]string{}
	for _, file := range s.offered() {
		if file.format != nil {
			formats[file.name] = file.format.Name
		}
	}
	return formats
}

// Warn adds to the warnings of the walk.
func (s *Scanner) Warn(warnings ...model.Warning) { s.warnings = append(s.warnings, warnings...) }

// Warnings returns what could not be read so far.
func (s *Scanner) Warnings() []model.Warning {
	all := slices.Concat(s.warnings, s.ofAllRuns, remnantWarnings(s.offered(), kindOfName))
	for _, r := range s.readers {
		all = append(all, r.warnings...)
	}
	return all
}
