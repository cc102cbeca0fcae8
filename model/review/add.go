package review

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
)

// AddableBeside returns the metrics that a row's runs have at its load, and its case has no baseline for.
func (m *ModelReview) AddableBeside(beside *model.Row) []*model.Row {
	load, _, _ := strings.Cut(beside.Load, ",")
	return model.Where(m.addable().rows, func(row *model.Row) bool {
		return row.SameBlock(&beside.BaselineRef) && slices.Contains(strings.Split(row.Load, ","), load)
	})
}

// Add puts a metric beside a row, with the value that text resolves to, or else its
// candidate. The other loads of a sweep get their candidates, as a gate needs a whole list.
func (r *Review) Add(beside *model.Row, metric, text string, note Note) (Patch, error) {
	var patch Patch
	if err := note.check(true, "adding a metric"); err != nil {
		return patch, err
	}
	m := r.Model(beside.Model)
	target, err := m.findAddable(beside, metric)
	if err != nil {
		return patch, err
	}
	if text == "" {
		text = model.ValueCandidate
	}
	value, err := target.Resolve(text)
	if err != nil {
		return patch, err
	}
	decision := Decision{Verb: Add, Value: value, Note: note}
	if !beside.Addable {
		decision.Beside = beside.Metric
	}
	r.set(&patch, target, decision)
	for _, row := range m.addable().rows {
		sibling := row != target && row.Metric == metric && row.SameBlock(&target.BaselineRef)
		if sibling && row.Candidate.Known && !m.Decision(row).Made() {
			decision.Value = row.Candidate
			r.set(&patch, row, decision)
		}
	}
	return patch, nil
}

func (m *ModelReview) findAddable(beside *model.Row, metric string) (*model.Row, error) {
	var names []string
	for _, row := range m.AddableBeside(beside) {
		if row.Metric == metric {
			return row, nil
		}
		names = append(names, row.Metric)
	}
	isInFile := func(row *model.Row) bool { return row.Metric == metric && row.SameBlock(&beside.BaselineRef) }
	switch {
	case slices.ContainsFunc(m.inFiles.rows, isInFile):
		return nil, fmt.Errorf("%s already has %s; override it instead", beside.Label(), metric)
	case len(names) == 0 && beside.Fixed && beside.Declared:
		const byHand = "%s cannot be added to %s, where only values can change; " +
			"add it by hand, and run `plumbline start --refresh`"
		return nil, fmt.Errorf(byHand, metric, beside.File)
	case len(names) == 0:
		return nil, fmt.Errorf("the window's runs of %s have no metric that the file lacks", beside.Label())
	}
	offered := strings.Join(names, ", ")
	return nil, fmt.Errorf("the window's runs of %s have no %s; they have: %s", beside.Label(), metric, offered)
}

// confirmAddition handles an added metric whose decision has reopened. Accepting it adds it again, for the same reason
// unless there is a new one. Rejecting it drops the addition.
func (r *Review) confirmAddition(row *model.Row, decision Decision) Decision {
	earlier := r.Model(row.Model).Answers.Decisions[row.ID]
	if decision.Verb != Accept || !earlier.Made() {
		return Decision{}
	}
	decision.Verb = Add
	decision.Beside = earlier.Beside
	if decision.Reason == "" {
		decision.Reason = earlier.Reason
	}
	return decision
}
