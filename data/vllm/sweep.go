package vllm

import (
	"math"
	"slices"

	"plumbline/data/jsontree"
	"plumbline/model"
)

// Pace is how hard one load drives the server: a request rate, or a concurrency.
type Pace struct {
	IsRate bool
	Value  float64 // 0 if the load sets neither
}

// String spells the pace as "c=4" or "qps=0.5".
func (p Pace) String() string {
	switch {
	case p.IsRate:
		return "qps=" + model.Spell(p.Value)
	case p.Value == 0:
		return ""
	}
	return "c=" + model.Spell(p.Value)
}

// Label is String, but with a whole rate spelled as the runner spells it: "qps=2.0".
func (p Pace) Label() string {
	if p.IsRate && p.Value == math.Trunc(p.Value) {
		return p.String() + ".0"
	}
	return p.String()
}

// paceOf reads one load's pace. A rate of "inf" is no rate.
func paceOf(rate, concurrency float64) Pace {
	switch {
	case rate > 0 && !math.IsInf(rate, 0):
		return Pace{IsRate: true, Value: rate}
	case concurrency > 0 && !math.IsInf(concurrency, 0):
		return Pace{Value: concurrency}
	}
	return Pace{}
}

// Load is one point of an entry's sweep.
type Load struct {
	Index   int // rate loads and concurrency loads each count from 0
	Pace    Pace
	Prompts string
}

// readSweep reads the entry's loads: those by rate, then those by concurrency, or else some without a pace.
func (e *Entry) readSweep(prompts, rates, concurrencies jsontree.Value) error {
	isList := func(v jsontree.Value) bool { return v.Kind() == jsontree.Array }
	e.Listed = isList(prompts) || isList(rates) || isList(concurrencies)
	counts := scalars(prompts)
	byRate, err := sweepOver(rates, counts, func(v float64) Pace { return paceOf(v, 0) })
	if err != nil {
		return err
	}
	byConcurrency, err := sweepOver(concurrencies, counts, func(v float64) Pace { return paceOf(0, v) })
	if err != nil {
		return err
	}
	e.Loads = slices.Concat(byRate, byConcurrency)
	if len(e.Loads) == 0 {
		for i := range max(1, len(counts)) {
			e.Loads = append(e.Loads, Load{Index: i, Prompts: broadcast(counts, i).Canonical()})
		}
	}
	return nil
}

// sweepOver pairs each value of a sweep key with its number of prompts.
func sweepOver(key jsontree.Value, counts []jsontree.Value, toPace func(float64) Pace) ([]Load, error) {
	paces := scalars(key)
	if len(paces) == 0 {
		return nil, nil
	}
	if len(paces) > 1 && len(counts) > 1 && len(paces) != len(counts) {
		const uneven = "this list has %d loads but the list of prompts has %d; give both the same length"
		return nil, key.Errorf(uneven, len(paces), len(counts))
	}
	var loads []Load
	for i := range max(len(paces), len(counts)) {
		if pace := toPace(broadcast(paces, i).Float()); pace != (Pace{}) {
			loads = append(loads, Load{Index: i, Pace: pace, Prompts: broadcast(counts, i).Canonical()})
		}
	}
	return loads, nil
}

func scalars(v jsontree.Value) []jsontree.Value {
	switch v.Kind() {
	case jsontree.Array:
		return v.Elements()
	case jsontree.Absent, jsontree.Null:
		return nil
	}
	return []jsontree.Value{v}
}

// broadcast returns one load's value. A single value stands for every load.
func broadcast(values []jsontree.Value, index int) jsontree.Value {
	if len(values) == 0 {
		return jsontree.Value{}
	}
	return values[min(index, len(values)-1)]
}
