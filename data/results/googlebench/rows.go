package googlebench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/jsontree"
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
		if r.aggregate == "" {
			hasRepetitions[r.name] = true
		}
	}
	var measured []row
	for _, r := range rows {
		if r.aggregate == "" || r.aggregate == "median" || r.aggregate == "mean" && !hasRepetitions[r.name] {
			measured = append(measured, r)
		}
	}
	return measured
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
		if at, found := slices.BinarySearch(families[r.name], r.Get("family_index").Float()); found && at > 0 {
			rows[i].name = fmt.Sprintf("%s #%d", r.name, at+1)
		}
	}
}

func rowOf(element jsontree.Value, written map[string]bool) row {
	name := element.Get("name").Text()
	stem, suffix := name, ""
	if at := strings.LastIndexByte(name, '_'); at > 0 {
		stem, suffix = name[:at], name[at+1:]
	}
	runName := element.Get("run_name").Text()
	runType := element.Get("run_type").Text()
	if runType == "aggregate" || runType == "" && namesAggregate(stem, suffix, written) {
		return row{element, cmp.Or(runName, stem), cmp.Or(element.Get("aggregate_name").Text(), suffix, "unnamed")}
	}
	return row{element, cmp.Or(runName, name), ""}
}

// namesAggregate is for versions without run_type. Aggregates come in sets, so a lone BM_mean is a benchmark.
func namesAggregate(stem, suffix string, written map[string]bool) bool {
	switch suffix {
	case "mean", "median", "stddev", "cv":
		return written[stem+"_mean"] && written[stem+"_stddev"]
	case "BigO", "RMS":
		return written[stem+"_BigO"] && written[stem+"_RMS"]
	}
	return false
}
