package vllm

import (
	"math"
	"slices"

	"plumbline/data/jsontree"
	"plumbline/model"
)

// Load is how hard one step drives the server: a request rate, or a concurrency.
type Load struct {
	IsRate bool
	Value  float64 // 0 if the step sets neither
}

// String spells the load as "c=4" or "qps=0.5".
func (l Load) String() string {
	switch {
	case l.IsRate:
		return "qps=" + model.Spell(l.Value)
	case l.Value == 0:
		return ""
	}
	return "c=" + model.Spell(l.Value)
}

// Label is String, but with a whole rate spelled as the runner spells it: "qps=2.0".
func (l Load) Label() string {
	if l.IsRate && l.Value == math.Trunc(l.Value) {
		return l.String() + ".0"
	}
	return l.String()
}

// LoadOf reads one step's load. A rate of "inf" is no rate.
func LoadOf(rate, concurrency float64) Load {
	switch {
	case rate > 0 && !math.IsInf(rate, 0):
		return Load{IsRate: true, Value: rate}
	case concurrency > 0 && !math.IsInf(concurrency, 0):
		return Load{Value: concurrency}
	}
	return Load{}
}

// Step is one point of an entry's sweep.
type Step struct {
	Index   int // rate steps and concurrency steps each count from 0
	Load    Load
	Prompts string
}

// readSweep reads the entry's steps: those by rate, then those by concurrency, or else some without a load.
func (e *Entry) readSweep(prompts, rates, concurrencies jsontree.Value) error {
	isList := func(v jsontree.Value) bool { return v.Kind() == jsontree.Array }
	e.Listed = isList(prompts) || isList(rates) || isList(concurrencies)
	counts := scalars(prompts)
	byRate, err := sweepOver(rates, counts, func(v float64) Load { return LoadOf(v, 0) })
	if err != nil {
		return err
	}
	byConcurrency, err := sweepOver(concurrencies, counts, func(v float64) Load { return LoadOf(0, v) })
	if err != nil {
		return err
	}
	e.Steps = slices.Concat(byRate, byConcurrency)
	if len(e.Steps) == 0 {
		for i := range max(1, len(counts)) {
			e.Steps = append(e.Steps, Step{Index: i, Prompts: broadcast(counts, i).Canonical()})
		}
	}
	return nil
}

// sweepOver pairs each value of a sweep key with its number of prompts.
func sweepOver(key jsontree.Value, counts []jsontree.Value, loadOf func(float64) Load) ([]Step, error) {
	loads := scalars(key)
	if len(loads) == 0 {
		return nil, nil
	}
	if len(loads) > 1 && len(counts) > 1 && len(loads) != len(counts) {
		const uneven = "this list has %d loads but the list of prompts has %d; give both the same length"
		return nil, key.Errorf(uneven, len(loads), len(counts))
	}
	var steps []Step
	for i := range max(len(loads), len(counts)) {
		if load := loadOf(broadcast(loads, i).Float()); load != (Load{}) {
			steps = append(steps, Step{Index: i, Load: load, Prompts: broadcast(counts, i).Canonical()})
		}
	}
	return steps, nil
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

// broadcast returns one step's value. A single value stands for every step.
func broadcast(values []jsontree.Value, index int) jsontree.Value {
	if len(values) == 0 {
		return jsontree.Value{}
	}
	return values[min(index, len(values)-1)]
}
