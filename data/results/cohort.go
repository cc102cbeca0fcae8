package results

import (
	"cmp"
	"time"

	"plumbline/model"
)

// Cohort is the runs of one file that differ only in their subjects and their values. A large file has few cohorts, so
// that a run costs little more than its numbers. Nothing outside this package may change one.
type Cohort struct {
	// Run is what they share, and has no Values. Its Build is nil if its branch or its file does not count.
	model.Run
	values []float64 // for each run in turn, one for each of the metrics

	shape        *shape
	time         time.Time
	origin       *origin // cohorts may share it
	folder       *folder
	model        string // of its runs, if it states a build
	unchecked    Unchecked
	markMayGroup bool
}

// cohortKey is equal for the runs of one file that may share a cohort.
type cohortKey struct {
	Record // without its Subject
	shape  *shape
	model  string
}

// mostOpenCohorts bounds the cost of a file in which no two runs are alike.
const mostOpenCohorts = 1 << 15

// cohortFor returns the cohort that takes a record.
func (f *File) cohortFor(record Record, shape *shape) *Cohort {
	key := cohortKey{Record: record, shape: shape}
	key.Subject = nil
	if record.Build != "" || f.entry.folder.stated.build != "" {
		key.model = record.Subject.Model
	}
	if key == f.lastKey {
		return f.lastCohort
	}
	if f.lastCohort != nil { // a file of one cohort needs no map
		if f.cohorts == nil || len(f.cohorts) == mostOpenCohorts {
			f.cohorts = map[cohortKey]*Cohort{}
		}
		f.cohorts[f.lastKey] = f.lastCohort
	}
	f.lastKey, f.lastCohort = key, f.cohorts[key]
	if f.lastCohort == nil {
		f.lastCohort = f.newCohort(key)
		f.reader.cohorts = append(f.reader.cohorts, f.lastCohort)
	}
	return f.lastCohort
}

func (f *File) newCohort(key cohortKey) *Cohort {
	folder := f.entry.folder
	stated := origin{build: key.Build, commit: key.Commit, branch: key.Branch, url: key.URL}
	cohort := &Cohort{
		Run: model.Run{
			File:      f.Name,
			Failure:   cmp.Or(key.Failure, folder.stated.failure),
			FailedPct: key.FailedPct,
			Metrics:   key.shape.metrics,
			Sparse:    key.Sparse || key.shape.statesMeaning,
			Repeated:  !key.Retried,
			Settings:  key.Settings,
			Labels:    key.Labels,
		},
		shape:        key.shape,
		time:         key.Time,
		origin:       f.reader.shareOrigin(stated.tidy().over(folder.stated.origin)),
		folder:       folder,
		model:        key.model,
		unchecked:    key.Unchecked,
		markMayGroup: key.MarkMayGroup,
	}
	if cohort.time.IsZero() {
		cohort.time = f.PathDate()
	}
	if !cohort.time.IsZero() {
		cohort.At = cohort.time.Unix()
	}
	return cohort
}
