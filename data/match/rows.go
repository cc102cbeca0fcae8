package match

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
)

// caseRuns holds one case's runs, and where its model reads them from.
type caseRuns struct {
	source     *source
	byHardware hardwareRuns
}

func (r *caseRuns) add(placed baseline.Match, hardware string, result *results.Result) {
	steps := r.byHardware[hardware]
	if steps == nil {
		steps = make([][]*results.Result, len(placed.Case.Steps))
		r.byHardware[hardware] = steps
	}
	steps[placed.Step] = append(steps[placed.Step], result.Failed(placed.Failure))
}

// caseBuilder makes the rows of one case. Builders of different cases may run at once.
type caseBuilder struct {
	*planner
	baselineCase *baseline.Case
	settings     config.Model
	// These are of the bucket at hand. Config is the planner's, with what the layout says of its numbers.
	Config *config.Config
	stated statements
	rules  map[string]metricRule

	rows   []*model.Row
	notes  []model.Warning
	unused unusedRuns
}

// metricRule is how one metric is judged.
type metricRule struct {
	rule   *model.Rule
	window model.Window
}

// stepRuns is the runs of each step on one hardware, in order.
type stepRuns struct {
	runs  [][]*model.Run
	drift [][]model.Drift
	pools []*pool // nil for a step without runs
}

func newStepRuns(steps int) stepRuns {
	return stepRuns{
		runs:  make([][]*model.Run, steps),
		drift: make([][]model.Drift, steps),
		pools: make([]*pool, steps),
	}
}

func newCaseBuilder(p *planner, c *baseline.Case, settings config.Model) *caseBuilder {
	return &caseBuilder{planner: p, baselineCase: c, settings: settings, Config: p.Config, unused: unusedRuns{}}
}

func (b *caseBuilder) build() {
	runs := b.runs[b.baselineCase].byHardware
	b.fileUnderDefault(runs)
	runs.joinSpellings()
	b.leaveOutLaterWorkloads(runs)
	buckets := b.baselineCase.Buckets()
	used := map[string]bool{}
	for _, bucket := range buckets {
		label := b.hardwareFor(bucket, runs)
		used[label] = true
		b.addBucket(bucket, runs[label])
	}
	for _, label := range runs.labels() {
		if !used[label] && !b.twinAnswersFor(label, runs) {
			b.addOtherHardware(label, runs)
		}
	}
	b.nameNearest(runs, used)
}

// addOtherHardware offers the runs that feed no bucket as a new one, or reports them if the case has no such level.
func (b *caseBuilder) addOtherHardware(label string, runs hardwareRuns) {
	startsFlat := len(b.baselineCase.Numbers) == 0 && !b.filesHaveBuckets()
	takenFlat := startsFlat && label == b.hardwareFor("", runs)
	if slices.Contains(b.baselineCase.Buckets(), "") || label == results.UnknownHardware && !takenFlat {
		b.reportOtherHardware(label, runs[label])
		return
	}
	switch {
	case takenFlat:
		b.addBucket("", runs[label])
	case label == "" && (startsFlat || b.Hardware != ""):
		// The place outside the buckets is for other runs, and these have no label to make a bucket with.
	default:
		b.offerBucket(label, runs[label])
	}
}

// offerBucket makes addable rows for a hardware that the case lacks, or says why it cannot have them.
func (b *caseBuilder) offerBucket(label string, steps [][]*results.Result) {
	err := b.buckets[layoutName(b.baselineCase)].CheckNew(b.baselineCase, label)
	switch {
	case err == nil:
		b.addBucket(label, steps)
	case b.Hardware == "" || strings.EqualFold(b.Hardware, label):
		for _, result := range slices.Concat(steps...) {
			b.unused.add(result, err.Error())
		}
	}
}

func (b *caseBuilder) reportOtherHardware(label string, steps [][]*results.Result) {
	if b.Hardware != "" {
		return
	}
	const otherHardware = "%s %s ran on %s, and its baselines are not for that; give them a hardware level, " +
		"or say which hardware they are for with --hardware or [hardware] default"
	why := fmt.Sprintf(otherHardware, b.settings.Name, b.baselineCase.Key, cmp.Or(label, "unnamed hardware"))
	if label == results.UnknownHardware {
		why = "their hardware is unknown; have the harness name it, or give it in a build.json beside them"
	}
	for _, result := range slices.Concat(steps...) {
		b.unused.add(result, why)
	}
}

// addBucket makes the rows of one baseline block, and the addable rows beside them.
func (b *caseBuilder) addBucket(bucket string, found [][]*results.Result) {
	if b.Hardware != "" && !strings.EqualFold(b.namer.Hardware(b.baselineCase, bucket), b.Hardware) {
		return
	}
	var numbers []*baseline.Number
	var gated []string
	for _, number := range b.baselineCase.Numbers {
		if number.Bucket == bucket {
			numbers = append(numbers, number)
			gated = append(gated, number.Metric)
		}
	}
	b.Config = b.withLayout(numbers)
	runs := make([][]*results.Run, len(found))
	for step := range found {
		runs[step] = results.Runs(found[step])
	}
	s := b.prepareSteps(runs, numbers)
	b.noteStatements(runs)
	for _, number := range numbers {
		if !b.leavesAliased(number) {
			b.rows = append(b.rows, b.row(number, s))
		}
	}
	if b.EverySeries {
		b.addUngated(bucket, gated, s, found)
	} else if b.depth == WithAddable || len(numbers) == 0 {
		b.addAddable(bucket, gated, s)
	}
}

// noteStatements starts a bucket's rules afresh, from what its results state.
func (b *caseBuilder) noteStatements(found [][]*results.Run) {
	b.stated = statements{}
	b.rules = map[string]metricRule{}
	for _, step := range found {
		b.stated.note(step)
	}
	b.notes = append(b.notes, b.stated.warnings(b.Config)...)
}

// prepareSteps puts each step's runs in order, and finds their drift.
func (b *caseBuilder) prepareSteps(found [][]*results.Run, numbers []*baseline.Number) stepRuns {
	var inFile *model.Settings
	if b.baselineCase.Setup != nil {
		inFile = b.baselineCase.Setup.Settings()
	}
	s := newStepRuns(len(b.baselineCase.Steps))
	for step := range found {
		runs, notes := prepare(found[step], numbers, b.Config)
		b.notes = append(b.notes, notes...)
		s.runs[step] = runs
		s.pools[step] = b.newPool(runs, numbers)
		s.drift[step] = model.FindDrift(runs, inFile, b.window)
	}
	return s
}

// addAddable keeps the window's values of each metric that the block lacks, those with a direction first.
func (b *caseBuilder) addAddable(bucket string, gated []string, all stepRuns) {
	_, window := b.ruleFor(b.settings, "", statements{})
	recent, metrics := all.within(window)
	var directed, others []*model.Row
	for _, metric := range metrics {
		if slices.Contains(gated, metric) || metric == "" || b.baselineCase.PathOf(bucket, metric) == nil {
			continue
		}
		for _, number := range b.baselineCase.Addable(bucket, metric) {
			row := b.row(number, recent)
			switch {
			case row.N == 0 || len(b.rivals(number)) > 0:
			case row.Rule.Better != "":
				directed = append(directed, row)
			default:
				others = append(others, row)
			}
		}
	}
	b.rows = slices.Concat(b.rows, directed, others)
}

// addUngated gives a row, with its whole history, to each metric that the block lacks. Of a harness that
// reports dozens of numbers, it takes only those with a direction, and only where the case has no baseline at all.
func (b *caseBuilder) addUngated(bucket string, gated []string, all stepRuns, found [][]*results.Result) {
	var bookkeeping []string
	for _, step := range found {
		if len(step) > 0 {
			bookkeeping = step[0].Subject.Bookkeeping
		}
	}
	if bookkeeping != nil && len(gated) > 0 {
		return
	}
	_, metrics := all.within(model.Window{To: math.MaxInt32})
	for _, metric := range metrics {
		isCounter := slices.Contains(bookkeeping, metric) || bookkeeping != nil && b.ruleOf(metric).rule.Better == ""
		if slices.Contains(gated, metric) || metric == "" || isCounter {
			continue
		}
		for _, number := range b.baselineCase.Addable(bucket, metric) {
			if row := b.row(number, all); len(row.Series().Values) > 0 {
				row.Addable, row.Ungated = false, false
				b.rows = append(b.rows, row)
			}
		}
	}
}

// within returns the runs of a window, without their drift, and the sorted names of their metrics.
func (s stepRuns) within(window model.Window) (stepRuns, []string) {
	recent := newStepRuns(len(s.runs))
	recent.pools = s.pools
	metrics := map[string]bool{}
	for step, runs := range s.runs {
		for _, run := range runs {
			if !window.Holds(run.Build) {
				continue
			}
			recent.runs[step] = append(recent.runs[step], run)
			for _, metric := range run.Metrics {
				metrics[metric] = true
			}
		}
	}
	return recent, sortedKeys(metrics)
}

// ruleOf gives all of the bucket's rows of one metric the same *model.Rule.
func (b *caseBuilder) ruleOf(metric string) metricRule {
	if _, known := b.rules[metric]; !known {
		rule, window := b.ruleFor(b.settings, metric, b.stated)
		rule.Better = b.stated.direction(metric, b.Config)
		b.rules[metric] = metricRule{&rule, window}
	}
	return b.rules[metric]
}

func (b *caseBuilder) row(number *baseline.Number, s stepRuns) *model.Row {
	own := b.ruleOf(number.Metric)
	row := &model.Row{BaselineRef: b.namer.Ref(number), Model: b.settings.Name, Rule: own.rule, Window: own.window}
	row.ID = row.Address.ID()
	keepWhole(row, number)
	for _, step := range number.Steps {
		series := model.NewSeries(s.runs[step], number.Metric, row.Rule.ZeroIsValid, row.Window)
		series.Step = b.baselineCase.Steps[step].Label
		series.Drift = s.drift[step]
		series.Mixtures = b.rivalry(number)
		if pool := s.pools[step]; pool != nil {
			series.Mixtures = append(series.Mixtures, pool.mixtures(number.Metric, row.Rule.ZeroIsValid, row.Window)...)
		}
		row.AllSeries = append(row.AllSeries, series)
	}
	if len(row.AllSeries) == 0 {
		row.AllSeries = []model.Series{{}}
	}
	row.Judge()
	return row
}

// noteDoubts passes on what makes the case's runs unlike, but for the metrics that have no baseline.
func (b *caseBuilder) noteDoubts(doubted doubts) {
	name := b.settings.Name + " " + b.baselineCase.Key
	for _, row := range b.rows {
		for _, series := range row.AllSeries {
			if !row.Addable || row.Ungated {
				doubted.add(name, series.Mixtures...)
			}
		}
	}
}
