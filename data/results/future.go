package results

import (
	"fmt"
	"slices"
	"time"

	"plumbline/model"
)

// lastPossibleDay allows two days for time zones and wrong clocks. A later date is mistyped.
func lastPossibleDay() model.Date { return model.DateOf(time.Now().UTC()) + 2 }

// withoutFuture leaves out the runs that cannot have happened yet, and names their files.
func withoutFuture(cohorts []*Cohort) ([]*Cohort, []model.Warning) {
	var warnings []model.Warning
	last := lastPossibleDay()
	cohorts = slices.DeleteFunc(cohorts, func(cohort *Cohort) bool {
		day := calendar{}.dateOf(cohort)
		if day > last {
			cause := fmt.Errorf("its runs of %s are in the future; correct the date", day)
			warnings = append(warnings, skipped(cohort.File, cause))
		}
		return day > last
	})
	return cohorts, warnings
}
