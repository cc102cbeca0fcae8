package gather

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/data/vllm"
	"plumbline/model"
)

// caseRuns holds one case's runs, by hardware and then by step.
type caseRuns struct {
	source     *source
	byHardware map[string][][]*results.Result
}

func (r *caseRuns) add(placed *placement, result *results.Result) {
	steps := r.byHardware[placed.Hardware]
	if steps == nil {
		steps = make([][]*results.Result, len(placed.Case.Steps))
		r.byHardware[placed.Hardware] = steps
	}
	result.Failure = cmp.Or(result.Failure, placed.Failure)
	steps[placed.Step] = append(steps[placed.Step], result)
}

// caseBuilder makes the rows of one case. Builders of different cases may run at once.
type caseBuilder struct {
	*planner
	c        *baseline.Case
	settings config.Model
	rules    map[string]ruled

	rows   []*model.Row
	notes  []model.Warning
	unused misfits
}

type ruled struct {
	rule   *model.Rule
	window model.Window
}

// stepRuns is the runs of each step on one hardware, in order.
type stepRuns struct {
	runs  [][]*model.Run
	drift [][]model.Drift
}

func (b *caseBuilder) build() {
	b.rules = map[string]ruled{}
	runs := b.runs[b.c].byHardware
	b.nameTheUnnamed(runs)
	buckets := b.c.Buckets()
	taken := map[string]bool{}
	for _, bucket := range buckets {
		label := b.runsFor(bucket, runs)
		taken[label] = true
		b.addBucket(bucket, runs[label])
	}
	for _, label := range slices.Sorted(maps.Keys(runs)) {
		switch {
		case taken[label]:
		case slices.Contains(buckets, ""):
			b.reportOtherHardware(label, runs[label])
		case len(buckets) == 0 && label == b.runsFor("", runs) && !b.filesHaveBuckets():
			b.addBucket("", runs[label])
		default:
			b.addBucket(label, runs[label])
		}
	}
}

// nameTheUnnamed files the runs that name no hardware under the default. A default that
// only --hardware gave does not take them where other runs name it outright.
func (b *caseBuilder) nameTheUnnamed(runs map[string][][]*results.Result) {
	label := b.config.CanonicalHardware(cmp.Or(b.config.DefaultHardware(b.c.ModelID), vllm.DefaultHardware))
	if b.assumed != "" && runs[b.assumed] == nil && slices.Contains(b.c.Buckets(), "") {
		label = b.assumed
	}
	for step, unnamed := range runs[""] {
		if runs[label] == nil {
			runs[label] = make([][]*results.Result, len(b.c.Steps))
		}
		runs[label][step] = append(runs[label][step], unnamed...)
	}
	delete(runs, "")
}

// runsFor returns the hardware whose runs feed a bucket. A plain file's number for
// no particular hardware takes whichever the window's runs are on, if that is only one.
func (b *caseBuilder) runsFor(bucket string, runs map[string][][]*results.Result) string {
	wanted := b.namer.Hardware(b.c, bucket)
	var inWindow []string
	for _, label := range slices.Sorted(maps.Keys(runs)) {
		if runs[wanted] == nil && strings.EqualFold(label, wanted) {
			return label
		}
		if slices.ContainsFunc(slices.Concat(runs[label]...), func(r *results.Result) bool { return b.window.Holds(r.Build) }) {
			inWindow = append(inWindow, label)
		}
	}
	if wanted == "" && len(inWindow) == 1 {
		return inWindow[0]
	}
	return cmp.Or(wanted, vllm.DefaultHardware)
}

// filesHaveBuckets reports whether baselines of this case's kind are kept by hardware.
func (b *caseBuilder) filesHaveBuckets() bool {
	return slices.ContainsFunc(b.cases, func(other *baseline.Case) bool {
		return layoutName(other) == layoutName(b.c) && len(other.Numbers) > 0 && other.Numbers[0].Bucket != ""
	})
}

func (b *caseBuilder) reportOtherHardware(label string, steps [][]*results.Result) {
	if b.Hardware != "" {
		return
	}
	why := fmt.Sprintf("%s ran on %s, and its baselines are not for that; give them a hardware level, or say which hardware they are for with --hardware or [hardware] default",
		b.settings.Name+" "+b.c.Key, label)
	for _, result := range slices.Concat(steps...) {
		b.unused.add(result, why)
	}
}

// addBucket makes the rows of one baseline block, and the addable rows beside them.
func (b *caseBuilder) addBucket(bucket string, found [][]*results.Result) {
	if b.Hardware != "" && !strings.EqualFold(b.namer.Hardware(b.c, bucket), b.Hardware) {
		return
	}
	var numbers []*baseline.Number
	var gated []string
	for _, number := range b.c.Numbers {
		if number.Bucket == bucket {
			numbers, gated = append(numbers, number), append(gated, number.Metric)
		}
	}
	s := stepRuns{runs: make([][]*model.Run, len(b.c.Steps)), drift: make([][]model.Drift, len(b.c.Steps))}
	for step := range found {
		var notes []model.Warning
		s.runs[step], notes = prepare(found[step], gated, b.config)
		b.notes = append(b.notes, notes...)
		var inFile *model.Settings
		if b.c.Setup != nil {
			inFile = b.c.Setup.Settings()
		}
		s.drift[step] = model.FindDrift(s.runs[step], inFile, b.window)
	}
	for _, number := range numbers {
		b.rows = append(b.rows, b.row(number, s))
	}
	if b.depth == WithAddable || len(numbers) == 0 {
		b.addAddable(bucket, gated, s)
	}
}

// addAddable keeps the window's values of each metric that the block lacks, those with a direction first.
func (b *caseBuilder) addAddable(bucket string, gated []string, all stepRuns) {
	recent := stepRuns{runs: make([][]*model.Run, len(all.runs)), drift: make([][]model.Drift, len(all.runs))}
	_, window := b.ruleFor(b.settings, "")
	names := map[string]bool{}
	for step, runs := range all.runs {
		for _, run := range runs {
			if window.Holds(run.Build) {
				recent.runs[step] = append(recent.runs[step], run)
				for _, metric := range run.Metrics {
					names[metric] = true
				}
			}
		}
	}
	var directed, others []*model.Row
	for _, metric := range sortedKeys(names) {
		if slices.Contains(gated, metric) || metric == "" {
			continue
		}
		for _, number := range b.c.Addable(bucket, metric) {
			if row := b.row(number, recent); row.N > 0 && row.Rule.Better != "" {
				directed = append(directed, row)
			} else if row.N > 0 {
				others = append(others, row)
			}
		}
	}
	b.rows = slices.Concat(b.rows, directed, others)
}

func (b *caseBuilder) row(number *baseline.Number, s stepRuns) *model.Row {
	judged, known := b.rules[number.Metric]
	if !known {
		rule, window := b.ruleFor(b.settings, number.Metric)
		judged = ruled{&rule, window}
		b.rules[number.Metric] = judged
	}
	row := &model.Row{BaselineRef: b.namer.Ref(number), Model: b.settings.Name, Rule: judged.rule, Window: judged.window}
	row.ID = row.Address.ID()
	for _, step := range number.Steps {
		one := model.NewSeries(s.runs[step], number.Metric, row.Rule.ZeroIsValid, row.Window)
		one.Step, one.Drift = b.c.Steps[step].Label, s.drift[step]
		row.AllSeries = append(row.AllSeries, one)
	}
	if len(row.AllSeries) == 0 {
		row.AllSeries = []model.Series{{}}
	}
	row.Judge()
	return row
}
