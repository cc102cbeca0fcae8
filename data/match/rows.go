package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/parallel"
	"plumbline/data/results"
	"plumbline/data/series"
	"plumbline/model"
)

// caseRuns holds one case's runs, and where its model reads them from.
type caseRuns struct {
	source     *series.Source
	byHardware hardwareRuns
	// misfits gives the original of each result that was failed here for not fitting its load.
	misfits map[*results.Result]*results.Result
}

func (r *caseRuns) add(placed baseline.Match, hardware string, result *results.Result) {
	loads := r.byHardware[hardware]
	if loads == nil {
		loads = make([][]*results.Result, len(placed.Case.Loads))
		r.byHardware[hardware] = loads
	}
	own := result.Failed(placed.Failure)
	if own != result {
		if r.misfits == nil {
			r.misfits = map[*results.Result]*results.Result{}
		}
		r.misfits[own] = result
	}
	loads[placed.Load] = append(loads[placed.Load], own)
}

// caseBuilder makes the rows of one case. Builders of different cases may run at once.
type caseBuilder struct {
	*planner
	baselineCase *baseline.Case
	settings     config.Model
	caseRows
}

// caseRows is what a builder makes.
type caseRows struct {
	rows    []*model.Row
	notes   []model.Warning
	leftOut unusedRuns
}

func (b *caseBuilder) build() {
	if b.baselineCase.Document.Shared() && !b.EverySeries {
		b.skip("several tests refer to this file by $ref, so its numbers are not reviewed; " +
			"give each test a file of its own")
		return
	}
	runs := b.runs[b.baselineCase].byHardware
	b.fileUnderDefault(runs)
	b.leaveOutLaterWorkloads(runs)
	b.leaveOutOtherVariants(runs)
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

// skip says why some numbers are left out of a review: one edit would change another baseline too.
func (b *caseBuilder) skip(why string) {
	warning := model.Warning{File: b.baselineCase.Document.Name, Message: "skipped: " + why, Skipped: true}
	b.notes = append(b.notes, warning)
}

// addOtherHardware offers the runs that feed no bucket as a new one, or reports them if the case has no such level.
func (b *caseBuilder) addOtherHardware(label string, runs hardwareRuns) {
	startsFlat := len(b.baselineCase.Numbers) == 0 && len(b.bucketsInUse()) == 0
	takenFlat := startsFlat && label == b.hardwareFor("", runs)
	isFlat := slices.Contains(b.baselineCase.Buckets(), "")
	if isFlat && !b.takesBucketBesideFlat(label, runs) || label == results.UnknownHardware && !takenFlat {
		b.reportOtherHardware(label, runs[label])
		return
	}
	switch {
	case takenFlat:
		b.addBucket("", runs[label])
	case label == "" && (startsFlat || b.Hardware != ""):
		// The place outside the buckets is for other runs, and these have no label to make a bucket with.
		if b.EverySeries {
			b.reportOtherHardware(label, runs[label])
		}
	default:
		b.offerBucket(label, runs[label])
	}
}

// takesBucketBesideFlat reports whether a review may offer a bucket to a case whose numbers are in none.
// Those numbers must have runs of their own, or else the other hardware's may be meant for them.
func (b *caseBuilder) takesBucketBesideFlat(label string, runs hardwareRuns) bool {
	isOffered := !b.EverySeries && b.Hardware == "" && b.baselineCase.Room == nil
	return isOffered && label != "" && runs[b.hardwareFor("", runs)] != nil
}

// offerBucket makes addable rows for a hardware that the case lacks, or says why it cannot have them.
func (b *caseBuilder) offerBucket(label string, loads [][]*results.Result) {
	err := b.bucketsInUse().CheckNew(b.baselineCase, label)
	switch {
	case err == nil:
		b.addBucket(label, loads)
	case b.Hardware == "" || strings.EqualFold(b.Hardware, label):
		b.leftOut.add(err.Error(), slices.Concat(loads...)...)
	}
}

func (b *caseBuilder) reportOtherHardware(label string, loads [][]*results.Result) {
	if b.Hardware != "" {
		return
	}
	const otherHardware = "%s %s ran on %s, and its baselines are not for that; give them a hardware level, " +
		"or say which hardware they are for with --hardware or [hardware] default"
	why := fmt.Sprintf(otherHardware, b.settings.Name, b.baselineCase.Key, cmp.Or(label, "unnamed hardware"))
	if label == results.UnknownHardware {
		why = "their hardware is unknown; have the harness name it, or give it in a build.json beside them"
	}
	b.leftOut.add(why, slices.Concat(loads...)...)
}

// addBucket attaches the numbers of one baseline block to their series, and adds rows for the series that have none.
func (b *caseBuilder) addBucket(bucket string, loads [][]*results.Result) {
	c := b.baselineCase
	if b.Hardware != "" && !strings.EqualFold(b.namer.Hardware(c, bucket), b.Hardware) {
		return
	}
	var numbers []*baseline.Number
	var hints series.Hints
	gated := map[string]bool{}
	for _, number := range c.Numbers {
		if number.Bucket == bucket {
			numbers = append(numbers, number)
			hints.Expected = append(hints.Expected, series.Expected{Metric: number.Metric, Value: number.Value})
			gated[number.Metric] = true
		}
	}
	examples := numbers
	if len(numbers) == 0 && c.Room != nil {
		examples = c.Document.Samples()
	}
	hints.Config = withLayout(b.directed, examples, !b.EverySeries)
	if c.Setup != nil {
		hints.Settings = c.Setup.Settings()
	}
	if loads == nil {
		loads = make([][]*results.Result, len(c.Loads))
	}
	pool := b.archive.Pool(b.settings, loads, hints)
	b.notes = append(b.notes, pool.Warnings...)
	for _, number := range numbers {
		if number.Aliased() && !b.EverySeries {
			b.skip(number.Location() + " " + baseline.AliasedAdvice)
		} else {
			b.rows = append(b.rows, b.row(number, pool))
		}
	}
	switch {
	case b.EverySeries:
		b.addUngated(bucket, gated, pool)
	case b.depth == WithAddable:
		b.addAddable(bucket, gated, pool.Recent(len(numbers) == 0))
	case len(numbers) == 0:
		b.addAddable(bucket, gated, pool)
	}
}

// addAddable gives a row to each metric that the window's runs have and the block lacks, directed ones first.
func (b *caseBuilder) addAddable(bucket string, gated map[string]bool, pool *series.Pool) {
	var directed, others []*model.Row
	for _, metric := range slices.DeleteFunc(pool.Metrics(), func(metric string) bool { return gated[metric] }) {
		for _, number := range b.baselineCase.Addable(bucket, metric) {
			if number.Path == nil || len(b.rivals(number)) > 0 {
				continue
			}
			row := b.row(number, pool)
			if !slices.ContainsFunc(row.AllSeries, func(s model.Series) bool { return len(s.In(row.Window)) > 0 }) {
				continue
			}
			if b.depth == RowsOnly {
				b.rows = append(b.rows, row)
				return
			}
			row.Judge()
			if row.Rule.Better != "" {
				directed = append(directed, row)
			} else {
				others = append(others, row)
			}
		}
	}
	b.rows = slices.Concat(b.rows, directed, others)
}

// addUngated gives a row, with its whole history, to each metric that neither the block nor a twin has. Of a harness
// that reports dozens of numbers, it takes only the usual ones, and only where the block has no baseline at all.
func (b *caseBuilder) addUngated(bucket string, gated map[string]bool, pool *series.Pool) {
	if pool.HasBookkeeping() && len(gated) > 0 {
		return
	}
	for _, metric := range pool.UsualMeasures() {
		if gated[metric] || b.followsTwin(bucket) {
			continue
		}
		for _, number := range b.baselineCase.Addable(bucket, metric) {
			if row := b.row(number, pool); row.Series().HasRuns() && len(b.rivals(number)) == 0 {
				row.Addable, row.Ungated = false, false
				b.rows = append(b.rows, row)
			}
		}
	}
}

func (b *caseBuilder) row(number *baseline.Number, pool *series.Pool) *model.Row {
	row := newRow(b.namer.Ref(number), b.settings, pool, number.Loads)
	for i, load := range number.Loads {
		own := &row.AllSeries[i]
		own.Load = b.baselineCase.Loads[load].Label
		own.Mixtures = append(b.rivalry(number), own.Mixtures...)
	}
	if number.Whole && row.Rule.KeepDigits { // it proposes a whole number, unless that is over 1% away
		row.Whole = true
		row.Rule = new(*row.Rule)
		row.Rule.Decimals = 0
	}
	return row
}

// newRow attaches a baseline, or the place for one, to a pool's series at some loads. The row is not judged yet.
func newRow(ref model.BaselineRef, m config.Model, pool *series.Pool, loads []int) *model.Row {
	row := &model.Row{BaselineRef: ref, ID: ref.ID(), Model: m.Name}
	row.Rule, row.Window = pool.Terms(ref.Metric)
	row.AllSeries = make([]model.Series, max(1, len(loads)))
	for i, load := range loads {
		row.AllSeries[i] = pool.Series(load, ref.Metric)
	}
	return row
}

// bareRows gives a row to each series whose runs reached no case. Its address is that of a plain baseline file,
// without the file.
func (p *planner) bareRows(ctx context.Context, models []string, attached []*model.Row) ([]*model.Row, error) {
	isUnused := map[*results.Result]bool{}
	for _, unused := range p.unused {
		isUnused[unused.Result] = true
	}
	groups := p.archive.Groups(func(result *results.Result) bool { return isUnused[result] })
	groups = slices.DeleteFunc(groups, func(g *series.Group) bool { return !slices.Contains(models, g.Settings.Name) })
	hardwareOf := map[string]string{}
	for _, row := range attached {
		hardwareOf[row.Model] = row.Hardware
	}
	rows := make([][]*model.Row, len(groups))
	warnings := make([][]model.Warning, len(groups))
	err := parallel.For(ctx, len(groups), func(_, i int) {
		g := groups[i]
		pool := p.archive.Pool(g.Settings, [][]*results.Result{g.Results}, series.Hints{Config: p.directed})
		warnings[i] = pool.Warnings
		metrics := pool.Measures()
		if len(p.documents) > 0 { // where a project gates a few metrics of each case, dozens more would drown them
			metrics = pool.UsualMeasures()
		}
		for _, metric := range metrics {
			place := g.Place(metric)
			usual, hasOthers := hardwareOf[g.Settings.Name]
			place.NameHardware = place.NameHardware || hasOthers && usual != place.Hardware
			if row := newRow(place, g.Settings, pool, []int{0}); row.Series().HasRuns() {
				rows[i] = append(rows[i], row)
			}
		}
	})
	p.archive.Warn(slices.Concat(warnings...)...)
	return slices.Concat(rows...), err
}
