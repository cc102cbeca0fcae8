package results

import (
	"cmp"

	"plumbline/model"
	"plumbline/model/quantity"
)

// Cohort is the runs of one file that differ only in their subjects and their values. A large file has few cohorts, so
// that a run costs little more than its numbers. Nothing outside this package may change one.
type Cohort struct {
	Build   *model.Build // nil if its branch does not count
	At      int64        // Unix time
	File    string
	Failure string
	Branch  string
	Metrics []string

	traits   traits
	meanings []meaning // parallel to Metrics; nil if the file states none
	model    string    // of its runs, if it states a build
	origin   origin
	dated    bool
	zoned    bool  // its time states a zone
	offset   int32 // of that zone, in seconds east of UTC
	folder   *folder

	subjects []*Subject // one for each run
	values   []float64  // for each run in turn, one for each of the metrics
}

// cohortKey is equal for the runs of one file that may share a cohort.
type cohortKey struct {
	record Record // without its Subject
	shape  *shape
	model  string
}

// mostOpenCohorts bounds the cost of a file in which no two runs are alike.
const mostOpenCohorts = 1 << 15

// cohortFor returns the place among the reader's cohorts of the one that takes a record.
func (f *File) cohortFor(record Record, shape *shape) int32 {
	key := cohortKey{record: record, shape: shape}
	key.record.Subject = nil
	if record.Build != "" || f.entry.folder.stated.build != "" {
		key.model = record.Subject.Model
	}
	if key == f.lastKey {
		return f.lastCohort
	}
	if f.lastKey.shape != nil { // a file of one cohort needs no map
		if f.cohorts == nil || len(f.cohorts) == mostOpenCohorts {
			f.cohorts = map[cohortKey]int32{}
		}
		f.cohorts[f.lastKey] = f.lastCohort
	}
	place, known := f.cohorts[key]
	if !known {
		place = int32(len(f.reader.cohorts))
		f.reader.cohorts = append(f.reader.cohorts, f.newCohort(key))
	}
	f.lastKey = key
	f.lastCohort = place
	return place
}

func (f *File) newCohort(key cohortKey) *Cohort {
	record, folder := key.record, f.entry.folder
	stated := origin{build: record.Build, commit: record.Commit, branch: record.Branch, url: record.URL}
	stated = stated.tidy().over(folder.stated.origin)
	cohort := &Cohort{
		File:     f.Name,
		Failure:  cmp.Or(record.Failure, folder.stated.failure),
		Branch:   stated.branch,
		traits:   traits{record.Settings, record.Labels, record.FailedPct, record.Repeated, record.Sparse},
		Metrics:  key.shape.metrics,
		meanings: key.shape.meanings,
		model:    key.model,
		origin:   stated,
		folder:   folder,
	}
	at := record.Time
	if at.IsZero() {
		at = f.PathDate()
	}
	if !at.IsZero() {
		cohort.dated = true
		cohort.At = at.Unix()
		_, offset := at.Zone()
		cohort.offset = int32(offset)
		cohort.zoned = quantity.StatesZone(at)
	}
	return cohort
}

// traits are the parts of a record that its runs take as they are.
type traits struct {
	settings         *model.Settings
	labels           *model.Labels
	failedPct        float64
	repeated, sparse bool
}

// resultsOf lists the runs of the readers' cohorts that have a build, each reader's in the order in which it read them.
func resultsOf(readers ...*reader) []*Result {
	count := 0
	for _, r := range readers {
		count += len(r.order)
	}
	stored := make([]Result, 0, count)
	all := make([]*Result, 0, count)
	for _, r := range readers {
		next := make([]int, len(r.cohorts))
		for _, place := range r.order {
			if cohort := r.cohorts[place]; cohort.Build != nil {
				stored = append(stored, Result{Cohort: cohort, Subject: cohort.subjects[next[place]], index: next[place]})
				all = append(all, &stored[len(stored)-1])
			}
			next[place]++
		}
	}
	return all
}
