package match

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/meaning"
	"plumbline/data/paths"
	"plumbline/data/pattern"
	"plumbline/data/sides"
	"plumbline/model"
	"plumbline/model/audit"
	"plumbline/model/words"
)

// Stated is what is known of the directions that results state. The zero Stated knows nothing.
type Stated struct {
	// Measured are today's rows. Frozen are those of reviews, which a pull request can forge, and so only raise doubt.
	Measured, Frozen []*model.Row
}

// Measure returns the old side's rows that have runs on this machine; none if the results cannot be read.
// No [[metric]] table gives them a direction, since the change may have brought it.
func (r Request) Measure(ctx context.Context, compared sides.Compared) []*model.Row {
	r.Config = new(*r.Config)
	r.Config.Results = model.Where(r.Config.Results, paths.Exists)
	r.Config.Metrics = slices.Clone(r.Config.Metrics)
	for i := range r.Config.Metrics {
		r.Config.Metrics[i].Better = ""
	}
	r.Scope, r.EachSeriesAlone = model.Scope{}, true
	plan, err := Plan(ctx, r, compared.Old, RowsOnly)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(plan.Rows(), func(row *model.Row) bool { return !row.Series().HasRuns() })
}

// Audit says what differs between the two sides.
func (r Request) Audit(compared sides.Compared, stated Stated) audit.Result {
	old := r.gatesOf(compared.Old, compared.OldConfig, compared.NewConfig, stated)
	new := r.gatesOf(compared.New, compared.NewConfig, compared.OldConfig, stated)
	labels := words.Each(slices.Concat(old, new), func(gate audit.Gate) string { return gate.Hardware })
	// With a fallback, a number that moves into that hardware's bucket is still the same number.
	fallback := r.FallbackHardware(labels)
	for _, gates := range [][]audit.Gate{old, new} {
		for i := range gates {
			gates[i].Hardware = cmp.Or(gates[i].Hardware, fallback)
		}
	}
	result := audit.Compare(old, new)
	result.Enforcement = r.Config.Gate.Enforcement()
	result.Unread = slices.Clip(compared.Unread)
	for _, change := range baseline.UnreadChanges(compared.Old, compared.New) {
		if !change.Settings || !result.ReworksFile(change.File) {
			cause := "a number that its layout does not know differs at " + words.Some(change.Pointers, 3, ", ")
			result.Unread = append(result.Unread, audit.Unread{File: change.File, Cause: cause, Changed: true})
		}
	}
	return result
}

// gatesOf gives one side's numbers their units and directions. Where the sides' configurations differ, each has its
// own, so that a change which turns a metric round cannot pass a loosening off as a tightening.
func (r Request) gatesOf(documents []*baseline.Document, own, other *config.Config, stated Stated) []audit.Gate {
	// The moved files are labelled apart, so that they change no other label.
	moved := model.Where(documents, func(d *baseline.Document) bool { return d.Moved })
	gates := slices.Concat(baseline.Gates(sides.WithoutMoved(documents), r.naming()), baseline.Gates(moved, r.naming()))
	claims := r.claimsOn(own, stated)
	for i := range gates {
		gate := &gates[i]
		if unit, isKnown := own.Unit(gate.Metric); isKnown {
			gate.Unit = unit.Name
		}
		configured := own.ConfiguredDirection(gate.Metric)
		if configured == other.ConfiguredDirection(gate.Metric) {
			configured = r.Config.ConfiguredDirection(gate.Metric)
		}
		gate.Better = cmp.Or(configured, gate.Better)
		if gate.Better == "" {
			gate.Better, gate.InDoubt = claims.direction(gate.Address)
		}
	}
	return gates
}

// claims is what results say, or may say, of one side's directions.
type claims struct {
	measured  map[model.Address]model.Direction // by test, case and metric
	elsewhere map[string]model.Direction        // by metric
	// unread are the sources whose files could not speak for themselves.
	unread      []*pattern.Mapping
	onlySources bool // the project has no other results
}

func seriesOf(a model.Address) model.Address {
	return model.Address{Test: a.Test, Case: a.Case, Metric: a.Metric}
}

func (r Request) claimsOn(own *config.Config, stated Stated) claims {
	c := claims{measured: map[model.Address]model.Direction{}, elsewhere: map[string]model.Direction{}}
	for _, row := range slices.Concat(stated.Measured, stated.Frozen) {
		noteDirection(c.elsewhere, row.Metric, row.Rule.Better)
	}
	sameDirection := func(a, b *pattern.Mapping) bool { return a.Better == b.Better }
	if len(own.Sources) > 0 && !slices.EqualFunc(own.SourceMappings, r.Config.SourceMappings, sameDirection) {
		c.unread, c.onlySources = own.SourceMappings, len(own.Results) == 0 // they were measured with others
		return c
	}
	for _, row := range stated.Measured {
		noteDirection(c.measured, seriesOf(row.Address), row.Rule.Better)
	}
	isHere := func(files pattern.Files) bool {
		_, err := files.Find(baseline.Disk{}, files.RootFrom(r.Config.Home()))
		return err == nil
	}
	for _, source := range r.Config.SourceMappings {
		if len(stated.Measured) == 0 || !slices.ContainsFunc(source.FilePatterns, isHere) {
			c.unread = append(c.unread, source)
		}
	}
	c.onlySources = len(r.Config.Results) == 0 && len(c.unread) == len(r.Config.Sources)
	return c
}

// direction is that of a number's own runs. Without any, it is the one on which all that may speak for it agree: the
// unread sources that could hold it and, unless one of them must, its name and other rows of its metric.
func (c claims) direction(address model.Address) (better model.Direction, inDoubt bool) {
	byName := meaning.Direction(address.Metric)
	if better, hasRuns := c.measured[seriesOf(address)]; hasRuns {
		return better, better == "" && byName != ""
	}
	var said []model.Direction
	isSettled := false
	for _, source := range c.unread {
		only := source.Set[pattern.Metric]
		holdsAny := only == "" || strings.Contains(only, "{")
		if (holdsAny || only == address.Metric) && !source.Ignored(pattern.Identity{Metric: address.Metric}) {
			said = append(said, cmp.Or(source.Better, byName))
			isSettled = isSettled || c.onlySources || !holdsAny
		}
	}
	if !isSettled {
		said = append(said, byName)
	}
	if better, isKnown := c.elsewhere[address.Metric]; isKnown && !isSettled {
		said = append(said, better)
	}
	if len(slices.Compact(said)) > 1 {
		return "", true
	}
	return said[0], false
}
