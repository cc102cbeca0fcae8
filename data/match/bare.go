package match

import (
	"context"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/parallel"
	"plumbline/data/results"
	"plumbline/data/series"
	"plumbline/model"
)

// bareRows gives a row to each series whose runs reached no case. Its address is that of a plain baseline file,
// without the file.
func (p *planner) bareRows(ctx context.Context, models []string, attached []*model.Row) ([]*model.Row, error) {
	isUnused := map[*results.Result]bool{}
	for _, unused := range p.unused {
		for _, result := range unused {
			isUnused[result] = true
		}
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

// spellingsIn returns the names that the cases' numbers have.
func spellingsIn(cases []*baseline.Case) map[series.Spelling]bool {
	found := map[series.Spelling]bool{}
	for _, c := range cases {
		for _, number := range c.Numbers {
			found[series.Spelling{Kind: series.ModelName, Text: c.Test}] = true
			found[series.Spelling{Kind: series.ConfigName, Text: c.Key}] = true
			found[series.Spelling{Kind: series.HardwareName, Text: number.Bucket}] = true
			found[series.Spelling{Kind: series.MetricName, Text: number.Metric}] = true
		}
	}
	return found
}
