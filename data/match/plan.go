package match

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/baseline/mapped"
	"plumbline/data/config"
	"plumbline/data/parallel"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/review"
)

// Depth says how much of the evidence a plan needs.
type Depth bool

// The depths. WithAddable also keeps the metrics that could be added, as a review must.
const (
	RowsOnly    Depth = false
	WithAddable Depth = true
)

// planner builds the rows of one plan.
type planner struct {
	*collection
	*placer
	depth Depth
	namer *baseline.Namer
	// assumed is the hardware that --hardware makes the default, if no baseline was for it.
	assumed string
	// fallback is the hardware of runs that name none, where neither configuration nor layout gives a default.
	fallback string
	runs     map[*baseline.Case]*caseRuns
	// nearCases holds, for a case without runs, the names that keep the nearest runs from it.
	nearCases map[*baseline.Case][]nearMiss
	// spareCases are the names of the runs that reach no number, if some case has no runs.
	spareCases []comparedCase
	// buckets are the labels that the files use, by the name of their layout.
	buckets map[string]baseline.Buckets
}

// Plan judges every number of the documents. The review that it returns has no decisions.
func Plan(ctx context.Context, request Request, documents []*baseline.Document, depth Depth) (*review.Review, error) {
	p := &planner{placer: newPlacer(documents, request), depth: depth, runs: map[*baseline.Case]*caseRuns{}}
	models, err := p.modelsToRead(request)
	if err != nil {
		return nil, err
	}
	hasPlace := func(result *results.Result) bool { return p.place(result.Subject).Unmatched == "" }
	p.collection, err = collect(ctx, request, models, hasPlace)
	if err != nil {
		return nil, err
	}
	if err := p.checkWindow(); err != nil {
		return nil, err
	}
	p.addMissingCases()
	names, err := model.PickModels(p.modelsNamed(request.Models), p.modelNames())
	if err != nil {
		return nil, err
	}
	p.chooseHardware()
	p.buckets = bucketsByLayout(p.cases)
	p.sortRuns()
	p.nearCases = p.findNearCases()
	p.warnings = slices.Concat(p.warnings, p.spellingWarnings(p.cases), p.chanceWarnings(names))
	p.fallback = p.FallbackHardware(p.hardwareInUse())
	return p.review(ctx, names)
}

// modelsToRead returns the models whose results the request needs. The zero Model stands for the common results.
func (p *placer) modelsToRead(request Request) ([]config.Model, error) {
	common := []config.Model{{}}
	names, err := model.PickModels(p.modelsNamed(request.Models), p.modelNames())
	if err != nil {
		if slices.ContainsFunc(p.documents, (*baseline.Document).Extensible) {
			return common, nil // the results may yet bring the model that is unknown now
		}
		return nil, err
	}
	var models []config.Model
	// An owner need not have the common results to read their own.
	if len(request.Models) == 0 || slices.ContainsFunc(request.Config.ResultPaths(), paths.Exists) {
		models = common
	}
	for _, name := range names {
		models = append(models, settingsOf(name, request.Config))
	}
	return models, nil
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

// sortRuns hands each run of the history to its case, and reports those that have none.
func (p *planner) sortRuns() {
	unused := unusedRuns{}
	for _, c := range p.cases {
		p.runs[c] = &caseRuns{source: p.sourceOf(p.config.ModelFor(c.ModelID)), byHardware: hardwareRuns{}}
	}
	for _, s := range p.sources {
		for _, result := range s.results {
			if !p.inHistory(result) {
				continue
			}
			placed := p.place(result.Subject)
			switch {
			case placed.Unmatched != "":
				unused.add(result, placed.Unmatched)
			case p.runs[placed.Case].source == s:
				for _, twin := range placed.Twins {
					p.runs[twin.Case].add(twin, placed.Hardware, result)
				}
				p.runs[placed.Case].add(placed.Match, placed.Hardware, result)
			}
		}
	}
	p.warnings = slices.Concat(p.warnings, unused.warnings(), p.undatedWarnings())
}

func (p *planner) review(ctx context.Context, names []string) (*review.Review, error) {
	var builders []*caseBuilder
	for _, c := range p.cases {
		if settings := p.config.ModelFor(c.ModelID); slices.Contains(names, settings.Name) && !p.leavesShared(c) {
			builders = append(builders, newCaseBuilder(p, c, settings))
		}
	}
	err := parallel.For(ctx, len(builders), func(_, i int) { builders[i].build() })
	if err != nil {
		return nil, err
	}
	rows := map[string][]*model.Row{}
	doubted := newDoubts()
	for _, b := range builders {
		b.noteDoubts(doubted)
		rows[b.settings.Name] = append(rows[b.settings.Name], b.rows...)
		p.warnings = append(p.warnings, slices.Concat(b.notes, b.unused.warnings(), rowWarnings(b.rows))...)
	}
	if err := p.judgeSuites(ctx, rows); err != nil {
		return nil, err
	}
	p.warnings = slices.Concat(p.warnings, doubted.warnings(), mapped.IdlePatterns(p.documents))
	p.warnings = slices.Concat(p.warnings, baseline.LikeResults(p.documents), baseline.LostNumbers(p.documents))
	r := p.newReview(names, rows)
	if len(r.Models) == 0 {
		const noNumbers = "the baseline files in %s have no numbers to review; " +
			"check --baselines, --model and --hardware"
		places := slices.Concat(p.BaselinePaths(), p.Config.Roots(p.Config.LayoutMappings))
		message := fmt.Sprintf(noNumbers, strings.Join(places, ", "))
		return nil, &EmptyError{Warnings: r.Warnings, Message: message}
	}
	return r, checkIdentities(r)
}

// judgeSuites judges the rows that have a history beside the others of their suite.
func (c *collection) judgeSuites(ctx context.Context, rowsByModel map[string][]*model.Row) error {
	if c.EachSeriesAlone {
		return nil
	}
	var suites [][]*model.Row
	for _, rows := range rowsByModel {
		inFiles := slices.DeleteFunc(slices.Clone(rows), func(row *model.Row) bool { return row.Addable })
		suites = append(suites, model.Suites(inFiles)...)
	}
	return parallel.For(ctx, len(suites), func(_, i int) { model.JudgeTogether(suites[i]) })
}

// newReview wraps each model's rows in a ModelReview.
func (c *collection) newReview(names []string, rows map[string][]*model.Row) *review.Review {
	r := &review.Review{Header: model.Header{
		Name:         c.window.To.String(),
		Window:       c.window,
		Warnings:     tidy(c.warnings),
		Links:        model.Links(c.Config.Links),
		OneHardware:  c.Hardware != "",
		UnreadBefore: c.unreadBefore(),
	}}
	r.Rule, _ = c.ruleFor(config.Model{}, "", statements{})
	for _, name := range inRankOrder(slices.Compact(slices.Sorted(slices.Values(names))), c.Config) {
		if len(rows[name]) == 0 {
			continue
		}
		settings := settingsOf(name, c.Config)
		evidence := &review.Evidence{Name: name, Owners: settings.Owners}
		evidence.SetRows(rows[name])
		evidence.Rule, evidence.Window = c.ruleFor(settings, "", statements{})
		r.Models = append(r.Models, review.NewModelReview(evidence, review.Answers{}))
	}
	return r
}

// checkIdentities refuses two numbers for one thing,
// as when a file has both a flat baseline and the default hardware's.
func checkIdentities(r *review.Review) error {
	for _, m := range r.Models {
		for _, row := range m.Frozen {
			if other := m.Row(row.ID); other != row {
				const twice = "%s and %s are both the baseline of %s on %s; remove one"
				return fmt.Errorf(twice, row.Location(), other.Location(), row.Title(), row.Hardware)
			}
		}
	}
	return nil
}
