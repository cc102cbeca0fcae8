package results

import (
	"cmp"

	"plumbline/model"
	"plumbline/model/quantity"
)

// Cohort is the runs of one file that differ only in their subjects and their values. A large file has few cohorts, so
// that a run costs little more than its numbers. Nothing outside this package may change one.
type Cohort struct {
	Build   *model.Build // nil if its branch does not count, or its file was skipped
	At      int64        // Unix time
	File    string
	Failure string
	*shape  // its Metrics

	traits traits
	model  string  // of its runs, if it states a build
	origin *origin // cohorts may share it
	dated  bool
	zoned  bool  // its time states a zone
	offset int32 // of that zone, in seconds east of UTC
	folder *folder

	values []float64 // for each run in turn, one for each of the metrics
}

// cohortKey is equal for the runs of one file that may share a cohort.
type cohortKey struct {
	record Record // without its Subject
	shape  *shape
	model  string
}

// mostOpenCohorts bounds the cost of a file in which no two runs are alike.
const mostOpenCohorts = 1 << 15

// cohortFor returns the cohort that takes a record.
func (f *File) cohortFor(record Record, shape *shape) *Cohort {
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
			f.cohorts = map[cohortKey]*Cohort{}
		}
		f.cohorts[f.lastKey] = f.lastCohort
	}
	cohort := f.cohorts[key]
	if cohort == nil {
		cohort = f.newCohort(key)
		f.reader.cohorts = append(f.reader.cohorts, cohort)
	}
	f.lastKey = key
	f.lastCohort = cohort
	return cohort
}

func (f *File) newCohort(key cohortKey) *Cohort {
	record, folder := key.record, f.entry.folder
	stated := origin{build: record.Build, commit: record.Commit, branch: record.Branch, url: record.URL}
	cohort := &Cohort{
		File:    f.Name,
		Failure: cmp.Or(record.Failure, folder.stated.failure),
		traits: traits{
			record.Settings, record.Labels, record.FailedPct, !record.Retried, record.Sparse, record.MarkMayGroup,
			record.Unchecked,
		},
		shape:  key.shape,
		model:  key.model,
		origin: f.reader.shareOrigin(stated.tidy().over(folder.stated.origin)),
		folder: folder,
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
	markMayGroup     bool
	unchecked        Unchecked
}

// resultsOf lists the runs of the readers' cohorts that have a build, each reader's in the order in which it read them.
func resultsOf(readers ...*reader) []*Result {
	count := 0
	for _, r := range readers {
		for _, page := range r.results {
			count += len(page)
		}
	}
	all := make([]*Result, 0, count)
	for _, r := range readers {
		for _, page := range r.results {
			for i := range page {
				if page[i].Build != nil {
					all = append(all, &page[i])
				}
			}
		}
	}
	return all
}

// keep stores a result. They lie in pages, since one growing list would be copied again and again.
func (r *reader) keep(result Result) {
	const pageSize = 1024
	last := len(r.results) - 1
	if last < 0 || len(r.results[last]) == pageSize {
		r.results = append(r.results, make([]Result, 0, pageSize))
		last++
	}
	r.results[last] = append(r.results[last], result)
}
