package googlebench

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
)

// row is an element of "benchmarks".
type row struct {
	jsontree.Value
	name      string // of its benchmark
	aggregate string // such as "mean" or "BigO"; "" for a repetition
}

// measuredRows returns each benchmark's repetitions, or else its mean, and its median.
func measuredRows(elements []jsontree.Value) []row {
	written := map[string]bool{}
	for _, element := range elements {
		written[element.Get("name").Text()] = true
	}
	var rows []row
	for _, element := range elements {
		rows = append(rows, rowOf(element, written))
	}
	numberNamesakes(rows)
	hasRepetitions := map[string]bool{}
	for _, r := range rows {
		hasRepetitions[r.name] = hasRepetitions[r.name] || r.aggregate == ""
	}
	return slices.DeleteFunc(rows, func(r row) bool {
		return r.aggregate != "" && r.aggregate != "median" && (r.aggregate != "mean" || hasRepetitions[r.name])
	})
}

// numberNamesakes adds " #2" or the like where several benchmarks were registered under one name.
// It goes by the order of registration, since that of the rows may be shuffled.
func numberNamesakes(rows []row) {
	families := map[string][]float64{}
	for _, r := range rows {
		if family := r.Get("family_index").Float(); r.name != "" && family >= 0 {
			families[r.name] = append(families[r.name], family)
		}
	}
	for name, indexes := range families {
		slices.Sort(indexes)
		families[name] = slices.Compact(indexes)
	}
	for i, r := range rows {
		rows[i].name = results.Numbered(r.name, 1+slices.Index(families[r.name], r.Get("family_index").Float()))
	}
}

func rowOf(element jsontree.Value, written map[string]bool) row {
	name, runName := element.Get("name").Text(), element.Get("run_name").Text()
	switch element.Get("run_type").Text() {
	case "":
		stem, aggregate := results.CutAggregate(name, written)
		return row{element, cmp.Or(runName, stem), aggregate}
	case "aggregate":
		at := strings.LastIndexByte(name, '_')
		aggregate := cmp.Or(element.Get("aggregate_name").Text(), name[at+1:], "unnamed")
		return row{element, cmp.Or(runName, name[:max(at, 0)]), aggregate}
	}
	return row{element, cmp.Or(runName, name), ""}
}
