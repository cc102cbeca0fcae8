package series

import (
	"cmp"
	"slices"
	"sync"

	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

// sizedName is a metric's name with its unit of size cut out.
type sizedName struct {
	rest string
	size quantity.Unit
}

// sizedNames remembers quantity.CutSize, since thousands of runs share a few names.
var sizedNames sync.Map

func sizedNameOf(metric string) sizedName {
	if known, found := sizedNames.Load(metric); found {
		return known.(sizedName)
	}
	var name sizedName
	name.rest, name.size = quantity.CutSize(metric)
	sizedNames.Store(metric, name)
	return name
}

// joinSizes makes one metric of those that differ only in a unit of size, as when a script that printed KB turns to
// MB. It keeps the name that has a baseline, or else the earliest.
func joinSizes(runs []*results.Run, isExpected map[string]bool) {
	for _, names := range sizesInSeveralUnits(runs, isExpected) {
		target := names[0]
		for _, run := range runs {
			at := slices.IndexFunc(run.Metrics, func(metric string) bool { return slices.Contains(names[1:], metric) })
			if at < 0 {
				continue
			}
			if run.Unit() == "" { // a stated one is converted later
				from, to := sizedNameOf(run.Metrics[at]).size, sizedNameOf(target).size
				run.Values = slices.Clone(run.Values)
				run.Values[at], _ = quantity.Convert(run.Values[at], from, to) // both are sizes
			}
			rename(run, at, target)
		}
	}
}

// sizesInSeveralUnits lists each such metric's names, the one to keep first. Two names that one build has both of,
// or that both have a baseline, are two metrics.
func sizesInSeveralUnits(runs []*results.Run, isExpected map[string]bool) [][]string {
	firstAt := map[string]int64{}
	var previous, sized []string
	for _, run := range runs {
		if !slices.Equal(run.Metrics, previous) {
			previous = run.Metrics
			sized = sized[:0]
			for _, metric := range run.Metrics {
				if sizedNameOf(metric).rest != "" {
					sized = append(sized, metric)
				}
			}
		}
		for _, metric := range sized {
			if at, seen := firstAt[metric]; !seen || run.At < at {
				firstAt[metric] = run.At
			}
		}
	}
	byRest := map[string][]string{}
	for metric := range isExpected {
		firstAt[metric] = -1
	}
	for metric := range firstAt {
		if rest := sizedNameOf(metric).rest; rest != "" {
			byRest[rest] = append(byRest[rest], metric)
		}
	}
	var several [][]string
	for _, names := range byRest {
		slices.SortFunc(names, func(a, b string) int {
			return cmp.Or(cmp.Compare(firstAt[a], firstAt[b]), cmp.Compare(a, b))
		})
		if len(names) > 1 && !isExpected[names[1]] && !shareABuild(runs, names) {
			several = append(several, names)
		}
	}
	return several
}

func shareABuild(runs []*results.Run, names []string) bool {
	nameIn := map[*model.Build]string{}
	for _, run := range runs {
		for _, metric := range run.Metrics {
			if slices.Contains(names, metric) {
				if nameIn[run.Build] = cmp.Or(nameIn[run.Build], metric); nameIn[run.Build] != metric {
					return true
				}
			}
		}
	}
	return false
}
