package results

import (
	"math"
	"time"

	"plumbline/model"
)

// summerTime is by how many seconds the offsets of one place differ over a year.
const summerTime = 60 * 60

// calendar says on which day a run falls.
type calendar struct {
	// inUTC means that the runs state several zones, so that the days as written are no one timeline.
	inUTC bool
}

func calendarFor(cohorts []*Cohort) calendar {
	west, east := math.MaxInt32, math.MinInt32
	for _, cohort := range cohorts {
		if cohort.zoned {
			west = min(west, int(cohort.offset))
			east = max(east, int(cohort.offset))
		}
	}
	return calendar{inUTC: east > west && east-west > summerTime}
}

func (c calendar) dateOf(cohort *Cohort) model.Date {
	if !cohort.dated {
		return 0
	}
	clock := cohort.At
	if !c.inUTC {
		clock += int64(cohort.offset)
	}
	return model.DateOf(time.Unix(clock, 0).UTC())
}
