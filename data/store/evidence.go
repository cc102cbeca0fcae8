package store

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/change"
	"plumbline/model/review"
)

// evidenceFile is one model's frozen rows. Builds and rules are listed once, and named by index.
type evidenceFile struct {
	review.Evidence
	Terms  []ruleAndWindow `json:"terms"`
	Builds []model.Build   `json:"nights"`
	Rows   []storedRow     `json:"rows"`
}

type ruleAndWindow struct {
	Rule   model.Rule   `json:"rule"`
	Window model.Window `json:"window"`
}

type storedRow struct {
	model.BaselineRef
	model.Verdict
	Terms    int                     `json:"terms"`
	Previous *model.PreviousDecision `json:"previous,omitempty"`
	Names    []model.Name            `json:"other_names,omitempty"`
	Nearest  string                  `json:"nearest,omitempty"`
	Other    bool                    `json:"other,omitzero"` // one of review.Evidence.Others
	Series   []storedSeries          `json:"tracks"`
}

type storedSeries struct {
	Load     string          `json:"step,omitempty"`
	Builds   []int           `json:"nights"`
	Values   []float64       `json:"values"`
	Drops    []model.Drop    `json:"dropped,omitempty"`
	Drift    []model.Drift   `json:"drift,omitempty"`
	Mixtures []model.Mixture `json:"mixed,omitempty"`

	// RanOn is kept only where the row names no hardware.
	RanOn     string             `json:"ran_on,omitempty"`
	Partial   []model.PartialRun `json:"partial,omitempty"`
	Reference *model.Reference   `json:"reference,omitempty"`
	// Analysis is left out for the series that judges the row, whose verdict has it.
	Analysis *change.Analysis `json:"analysis,omitzero"`
}

// indexer numbers values in the order in which it first sees them.
type indexer[T comparable] struct {
	list  []T
	index map[T]int
}

func (x *indexer[T]) of(value T) int {
	if at, seen := x.index[value]; seen {
		return at
	}
	if x.index == nil {
		x.index = map[T]int{}
	}
	x.index[value] = len(x.list)
	x.list = append(x.list, value)
	return x.index[value]
}

// encodeEvidence writes some of a model's rows: the frozen ones with the others, or the addable ones.
func encodeEvidence(evidence *review.Evidence, own []*model.Row) []byte {
	var builds indexer[model.Build]
	var allTerms indexer[ruleAndWindow]
	isOther := map[*model.Row]bool{}
	for _, row := range evidence.Others {
		isOther[row] = true
	}
	rows := make([]storedRow, len(own))
	for i, row := range own {
		rows[i] = storedRow{
			BaselineRef: row.BaselineRef,
			Verdict:     row.Verdict,
			Terms:       allTerms.of(ruleAndWindow{*row.Rule, row.Window}),
			Previous:    row.Previous,
			Names:       row.OtherNames,
			Nearest:     row.Nearest,
			Other:       isOther[row],
		}
		for load, series := range row.AllSeries {
			stored := storedSeries{
				Load:      series.Load,
				Values:    series.Values,
				Drops:     series.Drops,
				Partial:   series.Partial,
				Drift:     series.Drift,
				Mixtures:  series.Mixtures,
				Reference: series.Reference,
			}
			if row.Hardware == "" {
				stored.RanOn = series.RanOn
			}
			if load != row.Worst {
				stored.Analysis = series.InSuite
			}
			for _, build := range series.Builds {
				stored.Builds = append(stored.Builds, builds.of(*build))
			}
			rows[i].Series = append(rows[i].Series, stored)
		}
	}
	out := appendJSON(nil, evidence)
	out = appendLines(append(out[:len(out)-1], ",\n\"terms\":"...), allTerms.list, "")
	out = appendLines(append(out, ",\n\"nights\":"...), builds.list, "")
	out = appendLines(append(out, ",\n\"rows\":"...), rows, "")
	return append(out, "}\n"...)
}

func decodeEvidence(path string, raw []byte) (*review.Evidence, error) {
	// Rows are large, so a list that grew as it was decoded would spend most of its time on copies.
	file := evidenceFile{Rows: make([]storedRow, 0, bytes.Count(raw, []byte(`"tracks"`)))}
	if err := decode(path, raw, &file); err != nil {
		return nil, err
	}
	evidence := new(file.Evidence)
	for _, t := range file.Terms {
		if err := t.check(); err != nil {
			return nil, damaged(path, err)
		}
	}
	seen := make(map[model.RowID]bool, len(file.Rows))
	for i := range file.Rows {
		row, err := file.row(&file.Rows[i])
		if err == nil && seen[row.ID] {
			err = errors.New("it is there twice")
		}
		if err != nil {
			return nil, damaged(path, fmt.Errorf("row %d: %w", i+1, err))
		}
		seen[row.ID] = true
		if file.Rows[i].Other {
			evidence.Others = append(evidence.Others, row)
		} else {
			evidence.Frozen = append(evidence.Frozen, row)
		}
	}
	return evidence, nil
}

// The review may have come in anyone's pull request, so every index and range is checked.

func (t ruleAndWindow) check() error {
	const mostDays = 100_000
	switch {
	case !slices.Contains(model.Policies(), t.Rule.Policy):
		return fmt.Errorf("the policy %q is unknown to this plumbline", t.Rule.Policy)
	case t.Rule.Decimals < 0 || t.Rule.Decimals > 20 || t.Window.Days() < 1 || t.Window.Days() > mostDays:
		return errors.New("a rule or a window is out of range")
	}
	return nil
}

var errBadIndex = errors.New("an index is out of range")

func within(index, length int) bool { return index >= 0 && index < length }

func (f *evidenceFile) row(stored *storedRow) (*model.Row, error) {
	if !within(stored.Terms, len(f.Terms)) || !within(stored.Worst, len(stored.Series)) {
		return nil, errBadIndex
	}
	if !slices.Contains(model.Statuses, stored.Status) {
		return nil, fmt.Errorf("the status %q is unknown to this plumbline", stored.Status)
	}
	row := &model.Row{
		BaselineRef: stored.BaselineRef,
		Verdict:     stored.Verdict,
		ID:          stored.ID(),
		Model:       f.Name,
		Rule:        &f.Terms[stored.Terms].Rule,
		Window:      f.Terms[stored.Terms].Window,
		Previous:    stored.Previous,
		OtherNames:  stored.Names,
		Nearest:     stored.Nearest,
	}
	for _, s := range stored.Series {
		series, err := f.series(s)
		if err != nil {
			return nil, err
		}
		row.AllSeries = append(row.AllSeries, series)
	}
	if row.Trend != "" && row.Reference() == nil {
		return nil, errors.New("it has a trend, and no reference")
	}
	if row.Has(model.FromLevel) != (row.Level != nil) || row.Level != nil && len(row.Series().In(row.Window)) == 0 {
		return nil, errors.New("its level is not that of its runs")
	}
	row.Series().InSuite = &stored.Analysis
	if slices.ContainsFunc(row.AllSeries, analysisIsOutOfRange) {
		return nil, errBadIndex
	}
	return row, nil
}

func analysisIsOutOfRange(series model.Series) bool {
	if series.InSuite == nil {
		return false
	}
	length := len(series.Values)
	stray := func(step change.Step) bool {
		return !within(step.Index-1, length-1) || !within(step.Confirmed, length) || !within(step.Undone, length)
	}
	return slices.ContainsFunc(series.InSuite.Steps, stray) ||
		slices.ContainsFunc(series.InSuite.Bursts, func(b change.Step) bool { return stray(b) || b.Undone == 0 }) ||
		slices.ContainsFunc(series.InSuite.Outliers, func(i int) bool { return !within(i, length) })
}

func (f *evidenceFile) series(stored storedSeries) (model.Series, error) {
	series := model.Series{
		Load:      stored.Load,
		Values:    stored.Values,
		Drops:     stored.Drops,
		Partial:   stored.Partial,
		Drift:     stored.Drift,
		Mixtures:  stored.Mixtures,
		Reference: stored.Reference,
		RanOn:     stored.RanOn,
		InSuite:   stored.Analysis,
	}
	outOfRange := func(v float64) bool { return v < 0 || v > model.LargestValue }
	if len(stored.Builds) != len(stored.Values) || slices.ContainsFunc(stored.Values, outOfRange) {
		return series, errors.New("its values are not those of its builds")
	}
	series.Builds = make([]*model.Build, len(stored.Builds))
	for i, at := range stored.Builds {
		if !within(at, len(f.Builds)) || i > 0 && f.Builds[at].Day() < series.Builds[i-1].Day() {
			return series, errBadIndex
		}
		series.Builds[i] = &f.Builds[at]
	}
	return series, nil
}
