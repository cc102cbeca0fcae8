package results

import (
	"cmp"

	"plumbline/model"
	"plumbline/model/quantity"
)

// Cohort is the runs of one file that differ only in their subjects and their values. A large file has few cohorts, so
// that a run costs little more than its numbers. Nothing outside this package may change one.
type Cohort struct {
	// Run is what they share, and has no Values. Its Build is nil if its branch or its file does not count.
	model.Run
	values []float64 // for each run in turn, one for each of the metrics

	shape        *shape
	origin       *origin // cohorts may share it
	folder       *folder
	subject      *Subject // of its first run; if it states a build, they are all of one model
	unchecked    Unchecked
	day          model.Date // as it is written; 0 if it is undated
	offset       int16      // of its time zone, in minutes east of UTC
	zoned        bool       // its time states that zone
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
		f.lastCohort = f.newCohort(record, shape)
		f.reader.cohorts = append(f.reader.cohorts, f.lastCohort)
	}
	return f.lastCohort
}

func (f *File) newCohort(record Record, shape *shape) *Cohort {
	folder := f.entry.folder
	stated := origin{build: record.Build, commit: record.Commit, branch: record.Branch, url: record.URL}
	cohort := &Cohort{
		Run: model.Run{
			File:      f.Name,
			Failure:   cmp.Or(record.Failure, folder.stated.failure),
			FailedPct: record.FailedPct,
			Metrics:   shape.metrics,
			Sparse:    record.Sparse || shape.statesMeaning,
			Repeated:  !record.Retried,
			Settings:  record.Settings,
			Labels:    record.Labels,
		},
		shape:        shape,
		origin:       f.reader.shareOrigin(stated.tidy().over(folder.stated.origin)),
		folder:       folder,
		subject:      record.Subject,
		unchecked:    record.Unchecked,
		markMayGroup: record.MarkMayGroup,
	}
	if record.Time.IsZero() {
		record.Time = f.PathDate()
	}
	if at := record.Time; !at.IsZero() {
		_, seconds := at.Zone()
		cohort.At, cohort.day = at.Unix(), model.DateOf(at)
		cohort.offset, cohort.zoned = int16(seconds/60), quantity.StatesZone(at)
	}
	return cohort
}
