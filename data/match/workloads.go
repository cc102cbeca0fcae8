package match

import (
	"fmt"
	"slices"

	"plumbline/data/results"
	"plumbline/model"
)

// leaveOutLaterWorkloads reports the runs of a workload that has come to run beside a case's older one, as a new load
// of a sweep does. One that takes the older one's place stays, and is drift.
func (b *caseBuilder) leaveOutLaterWorkloads(runs hardwareRuns) {
	for _, loads := range runs {
		for load, found := range loads {
			later := laterWorkloads(found)
			loads[load] = slices.DeleteFunc(found, func(result *results.Result) bool {
				subject := result.Subject
				if later[subject.Workload] {
					const why = "%s ran with other lengths too; give those a baseline of their own, as %q"
					own := subject.KeyFor(subject.Config + " " + subject.Workload)
					b.leftOut.add(fmt.Sprintf(why, b.baselineCase.Key, own), result)
				}
				return later[subject.Workload]
			})
		}
	}
}

// laterWorkloads returns those that share a day with one that began on an earlier day.
func laterWorkloads(found []*results.Result) map[string]bool {
	differs := func(result *results.Result) bool { return result.Subject.Workload != found[0].Subject.Workload }
	if !slices.ContainsFunc(found, differs) {
		return nil
	}
	began := map[string]model.Date{}
	onDay := map[model.Date][]string{}
	for _, result := range found {
		workload, day := result.Subject.Workload, result.Build.Date
		if workload == "" || slices.Contains(onDay[day], workload) {
			continue
		}
		onDay[day] = append(onDay[day], workload)
		if first, seen := began[workload]; !seen || day < first {
			began[workload] = day
		}
	}
	later := map[string]bool{}
	for _, together := range onDay {
		for _, workload := range together {
			isOlder := func(other string) bool { return began[other] < began[workload] }
			later[workload] = later[workload] || slices.ContainsFunc(together, isOlder)
		}
	}
	return later
}

// leaveOutOtherVariants reports the runs that fit a load by name but not by workload, where their build also has
// a run that does fit. They are then another case's, such as a retired one, and this one has lost nothing.
func (b *caseBuilder) leaveOutOtherVariants(runs hardwareRuns) {
	misfits := b.runs[b.baselineCase].misfits
	if len(misfits) == 0 {
		return
	}
	for _, loads := range runs {
		for load, found := range loads {
			hasOwn := map[*model.Build]bool{}
			for _, result := range found {
				hasOwn[result.Build] = hasOwn[result.Build] || misfits[result] == nil
			}
			loads[load] = slices.DeleteFunc(found, func(result *results.Result) bool {
				isOther := misfits[result] != nil && hasOwn[result.Build]
				if isOther {
					b.leftOut.add(result.Subject.Key()+" fits no case: "+result.Failure, misfits[result])
				}
				return isOther
			})
		}
	}
}
