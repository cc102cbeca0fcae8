package match

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/parallel"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/data/series"
	"plumbline/model"
	"plumbline/model/review"
)

// Depth says how much of the evidence a plan needs.
type Depth bool

// The depths. WithAddable also judges the metrics that could be added, as a review must. RowsOnly keeps just one of
// those, unjudged, to show a case or a hardware that has no baseline.
const (
	RowsOnly    Depth = false
	WithAddable Depth = true
)

// planner builds the rows of one plan.
type planner struct {
	Request
	*placer
	archive *series.Archive
	depth   Depth
	namer   *baseline.Namer
	// directed is the configuration, with the directions that the layouts agree on.
	directed *config.Config
	// assumed is the hardware that --hardware makes the default, if no baseline is for it.
	assumed string
	// fallback is the hardware of runs that name none, where neither configuration nor layout gives a default.
	fallback string
	runs     map[*baseline.Case]*caseRuns
	unused   unusedRuns
	// questions are the renames to ask about, and names those of every test and case.
	questions []model.Rename
	names     []model.Name
	// buckets are the labels that the files use, by the name of their layout.
	buckets map[string]baseline.Buckets
}

// Plan judges every number of the documents and, with EverySeries, every other series.
// The review that it returns has no decisions.
func Plan(ctx context.Context, request Request, documents []*baseline.Document, depth Depth) (*review.Review, error) {
	p := &planner{Request: request, placer: newPlacer(documents, request), depth: depth}
	models, err := p.modelsToRead()
	if err != nil {
		return nil, err
	}
	counts := func(result *results.Result) bool { return p.EverySeries || p.place(result.Subject).Unmatched == "" }
	p.archive, err = series.Read(ctx, request.Query, models, counts)
	if err != nil {
		return nil, err
	}
	if err := p.archive.CheckWindow(); err != nil {
		return nil, err
	}
	p.archive.WarnOfUndated()
	p.sortRuns()
	names, err := model.PickModels(p.modelsNamed(request.Models), p.allModels())
	if err != nil {
		return nil, err
	}
	p.chooseHardware()
	p.directed = withLayoutDirections(p.Config, p.cases)
	p.askOfRenames(names)
	p.warnOfFiles(names)
	rows, err := p.rowsOf(ctx, names)
	if err != nil {
		return nil, err
	}
	p.archive.Release()
	p.runs, p.unused = nil, nil
	if err := p.judgeSuites(ctx, rows); err != nil {
		return nil, err
	}
	return p.newReview(names, rows)
}

// modelsToRead returns the models whose results the request needs. The zero Model stands for the common results.
func (p *planner) modelsToRead() ([]config.Model, error) {
	common := []config.Model{{}}
	names, err := model.PickModels(p.modelsNamed(p.Models), p.allModels())
	if err != nil {
		mayGrow := func(d *baseline.Document) bool { return d.Extensible() || d.Declared() }
		if p.EverySeries || slices.ContainsFunc(p.documents, mayGrow) {
			return common, nil // the results may yet bring the model that is unknown now
		}
		return nil, err
	}
	var models []config.Model
	// An owner need not have the common results to read their own.
	if len(p.Models) == 0 || slices.ContainsFunc(p.Config.ResultPaths(), paths.Exists) {
		models = common
	}
	for _, name := range names {
		models = append(models, p.Config.ModelNamed(name))
	}
	return models, nil
}

// allModels lists the models that have a case and, with EverySeries, those that are configured or have results.
func (p *planner) allModels() []string {
	names := map[string]bool{}
	for _, c := range p.cases {
		names[p.Config.ModelName(c.ModelID)] = true
	}
	if p.EverySeries {
		for _, m := range p.Config.Models {
			names[m.Name] = true
		}
		for subject, placed := range p.placed {
			if placed.Case == nil && subject.Model != "" {
				names[p.Config.ModelName(series.AliasedName(subject, p.Config.Aliases).Model)] = true
			}
		}
	}
	ranked := sortedKeys(names)
	slices.SortStableFunc(ranked, func(a, b string) int { return p.Config.Rank(a) - p.Config.Rank(b) })
	return ranked
}

// modelsNamed lets a model id stand for its model.
func (p *placer) modelsNamed(typed []string) []string {
	names := slices.Clone(typed)
	for i, name := range names {
		if slices.ContainsFunc(p.cases, func(c *baseline.Case) bool { return c.ModelID == name }) {
			names[i] = p.config.ModelName(name)
		}
	}
	return names
}

// sortRuns hands each run of the history to its case, and notes those that have none.
func (p *planner) sortRuns() {
	isTooOld := func(result *results.Result) bool { return !p.archive.InHistory(result) }
	for _, s := range p.archive.Sources {
		s.Results = slices.DeleteFunc(s.Results, isTooOld)
		for _, result := range s.Results {
			p.place(result.Subject)
		}
	}
	p.takeInAdded()
	p.runs = map[*baseline.Case]*caseRuns{}
	for _, c := range p.cases {
		p.runs[c] = &caseRuns{source: p.archive.SourceOf(p.Config.ModelFor(c.ModelID)), byHardware: hardwareRuns{}}
	}
	for _, s := range p.archive.Sources {
		for _, result := range s.Results {
			switch placed := p.place(result.Subject); {
			case placed.Unmatched != "":
				p.unused.add(placed.Unmatched, result)
			case p.runs[placed.Case].source == s:
				for _, twin := range placed.Twins {
					p.runs[twin.Case].add(twin, placed.Hardware, result)
				}
				p.runs[placed.Case].add(*placed, placed.Hardware, result)
			}
		}
	}
}

// rowsOf makes the rows of some models, by model.
func (p *planner) rowsOf(ctx context.Context, names []string) (map[string][]*model.Row, error) {
	built := make([]caseRows, len(p.cases))
	err := parallel.For(ctx, len(p.cases), func(_, i int) {
		b := caseBuilder{planner: p, baselineCase: p.cases[i], settings: p.Config.ModelFor(p.cases[i].ModelID)}
		if slices.Contains(names, b.settings.Name) {
			b.build()
			built[i] = b.caseRows
		}
	})
	if err != nil {
		return nil, err
	}
	var all []*model.Row
	for _, own := range built {
		all = append(all, own.rows...)
		p.archive.Warn(own.notes...)
		p.unused = append(p.unused, own.leftOut...)
	}
	if p.EverySeries {
		bare, err := p.bareRows(ctx, names, all)
		if err != nil {
			return nil, err
		}
		all = append(all, bare...)
	} else {
		p.archive.Warn(p.unused.warnings()...)
	}
	rows := map[string][]*model.Row{}
	doubts := series.Doubts{}
	for _, row := range all {
		row.OtherNames = p.otherNames(row.Name())
		rows[row.Model] = append(rows[row.Model], row)
		for _, own := range row.AllSeries {
			if !row.Addable || row.Ungated {
				doubts.Add(row.Model+" "+row.Case, own.Mixtures...)
			}
		}
	}
	p.archive.Warn(doubts.Warnings()...)
	return rows, nil
}

// judgeSuites gives the rows that have a history their verdicts, each beside the others of its suite.
func (p *planner) judgeSuites(ctx context.Context, rowsByModel map[string][]*model.Row) error {
	if p.EachSeriesAlone {
		rows := slices.Concat(slices.Collect(maps.Values(rowsByModel))...)
		return parallel.For(ctx, len(rows), func(_, i int) { rows[i].Judge() })
	}
	var suites [][]*model.Row
	for _, rows := range rowsByModel {
		inFiles := model.Without(rows, func(row *model.Row) bool { return row.Addable })
		suites = append(suites, model.GroupBy(inFiles, (*model.Row).Suite)...)
	}
	return parallel.For(ctx, len(suites), func(_, i int) { model.JudgeTogether(suites[i]) })
}

// newReview wraps each model's rows in a ModelReview.
func (p *planner) newReview(names []string, rows map[string][]*model.Row) (*review.Review, error) {
	r := &review.Review{}
	for _, name := range p.allModels() {
		if len(rows[name]) == 0 || !slices.Contains(names, name) {
			continue
		}
		settings := p.Config.ModelNamed(name)
		evidence := &review.Evidence{Name: name, Owners: settings.Owners}
		evidence.SetRows(rows[name])
		p.archive.Warn(modelWarnings(evidence)...)
		evidence.Rule, evidence.Window = p.archive.Terms(settings, "")
		r.Models = append(r.Models, review.NewModelReview(evidence, review.Answers{}))
	}
	r.Header = p.archive.Header()
	r.Questions, r.Names = p.questions, p.names
	switch {
	case len(r.Models) > 0:
		return r, checkIdentities(r)
	case len(p.documents) == 0 && p.Hardware != "":
		return nil, p.archive.NoHardwareError()
	case len(p.documents) == 0 && p.EverySeries:
		const noRuns = "no run is valid; check the warnings, and --model"
		return nil, &series.EmptyError{Warnings: r.Warnings, Message: noRuns}
	}
	const noNumbers = "the baseline files in %s have no numbers to review; check --baselines, --model and --hardware"
	places := p.baselinePlaces()
	return nil, &series.EmptyError{Warnings: r.Warnings, Message: fmt.Sprintf(noNumbers, strings.Join(places, ", "))}
}

// checkIdentities refuses two numbers for one thing,
// as when a file has both a flat baseline and the default hardware's.
func checkIdentities(r *review.Review) error {
	for _, m := range r.Models {
		for _, row := range m.Frozen {
			if other := m.Row(row.ID); other != row && row.File != "" {
				const twice = "%s and %s are both the baseline of %s on %s; remove one"
				return fmt.Errorf(twice, row.Location(), other.Location(), row.Title(), row.Hardware)
			}
		}
	}
	return nil
}
