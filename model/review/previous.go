package review

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"plumbline/model"
	"plumbline/model/words"
)

// Remember completes a fresh plan from the earlier reviews, which come newest first. It reads only those that it needs.
// Each row is judged against its reference: the window of the latest of them to have written the number that the
// row's file still holds.
func (r *Review) Remember(earlier iter.Seq[*Review]) {
	judged := map[*model.Row]*model.Row{}
	seeking := slices.DeleteFunc(r.Rows(), func(row *model.Row) bool { return !row.Baseline.Known || row.Rule.Forget })
	var last *Review
	for previous := range earlier {
		if last == nil && previous.Window.To < r.Window.To {
			last = previous
		}
		index := indexRows(previous.Rows())
		seeking = slices.DeleteFunc(seeking, func(row *model.Row) bool {
			old := index.find(row)
			if old == nil {
				return false
			}
			references := previous.Model(old.Model).referencesFor(old, row.Baseline)
			if references != nil {
				judged[row] = row.Remembering(old, references)
			}
			return references != nil
		})
		if len(seeking) == 0 && last != nil {
			break
		}
	}
	for i, m := range r.Models {
		evidence := *m.Evidence
		evidence.Frozen = slices.Clone(m.Frozen)
		for at, row := range m.Frozen {
			evidence.Frozen[at] = cmp.Or(judged[row], row)
		}
		if !slices.Equal(evidence.Frozen, m.Frozen) {
			r.Models[i] = NewModelReview(&evidence, m.Answers)
		}
	}
	if last != nil {
		r.attachPrevious(last)
	}
}

// attachPrevious notes beside each row what the previous review decided, and sums that review up in the header.
func (r *Review) attachPrevious(previous *Review) {
	decisions := map[*model.Row]*model.PreviousDecision{}
	for _, m := range previous.Models {
		for _, row := range m.Rows {
			if decision := m.Decision(row); decision.Made() && m.SignoffState() != Skipped {
				decisions[row] = &model.PreviousDecision{
					Review: previous.Window.Dates(),
					Verb:   string(decision.Verb),
					Value:  decision.Value,
					Reason: decision.Reason,
					By:     decision.By,
				}
			}
		}
	}
	earlier := indexRows(previous.Rows())
	for _, m := range r.Models {
		for _, row := range slices.Concat(m.Frozen, m.AddableRows()) {
			row.Previous = decisions[earlier.find(row)]
		}
	}
	r.EarlierRenames = slices.Concat(previous.EarlierRenames, previous.NewRenames())
	tally := previous.Tally()
	kept := tally.Kept + previous.KeptBySkipping()
	window := previous.Window
	r.LastReview = fmt.Sprintf("%s (%s to %s) changed %s, loosened or removed %d, and kept %s",
		window.Dates(), window.From, window.To,
		words.Count(tally.Changed, "baseline"), tally.Loosened, words.Count(kept, "regression"))
}

// KeptBySkipping counts the regressions of skipped models, which Tally.Kept leaves out.
func (r *Review) KeptBySkipping() int {
	kept := 0
	for _, m := range r.Models {
		if m.SignoffState() == Skipped {
			kept += m.Tally.Regressions
		}
	}
	return kept
}

// rowIndex finds the row that another review has for the same number, even if its file or its test was renamed.
type rowIndex map[model.Address][]*model.Row

func indexRows(rows []*model.Row) rowIndex {
	index := make(rowIndex, len(rows))
	for _, row := range rows {
		index[row.InAnyFile()] = append(index[row.InAnyFile()], row)
	}
	return index
}

// find returns nil where there is no such row, or several in other files.
func (index rowIndex) find(row *model.Row) *model.Row {
	var alike []*model.Row
	for _, address := range row.Addresses() {
		if alike = index[address.InAnyFile()]; alike != nil {
			break
		}
	}
	if len(alike) == 1 {
		return alike[0]
	}
	for _, other := range alike {
		if other.File == row.File {
			return other
		}
	}
	return nil
}

// referencesFor returns the references that a row gives to a baseline of that value; nil if it gives none.
func (m *ModelReview) referencesFor(row *model.Row, baseline model.Number) []*model.Reference {
	wrote := row.Baseline != baseline && m.Final(row) == baseline
	if wrote && !row.StaysRegressed(baseline) {
		references := row.NewReferences()
		for i, reference := range references {
			if earlier := row.AllSeries[i].Reference; reference != nil && earlier != nil {
				reference.Accepted = earlier.Accepted
			}
			if reference != nil {
				reference.Accepted = cmp.Or(m.accepts(row), reference.Accepted)
			}
		}
		return references
	}
	if row.Baseline != baseline && !wrote || row.Reference() == nil {
		return nil
	}
	// It has them from an earlier review, which need not be there any longer.
	references := make([]*model.Reference, len(row.AllSeries))
	for i, series := range row.AllSeries {
		references[i] = series.Reference
	}
	return references
}
