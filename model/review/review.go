// Package review holds what people say about rows: decisions, builds left out and sign-offs.
// A Review never changes; a Patch leads from one to the next.
package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// Review is a window's rows, with the decisions and sign-offs made on them.
// Once a plan is complete it is never changed; Apply returns a new one.
type Review struct {
	model.Header
	Models []*ModelReview
	// Known belongs to the project, and is not frozen with the review.
	Known *incident.KnownList

	whole *Review // that this is a part of, if it is one
}

// Model returns the model with exactly that name, or nil.
func (r *Review) Model(name string) *ModelReview {
	for _, m := range r.Models {
		if m.Name == name {
			return m
		}
	}
	return nil
}

// Rows returns every model's rows.
func (r *Review) Rows() []*model.Row {
	var rows []*model.Row
	for _, m := range r.Models {
		rows = append(rows, m.Rows...)
	}
	return rows
}

// ModelsOf returns the models of some of the review's rows, each once.
func (r *Review) ModelsOf(rows []*model.Row) (models []*ModelReview) {
	for _, row := range model.FirstOfEach(rows, func(row *model.Row) string { return row.Model }) {
		models = append(models, r.Model(row.Model))
	}
	return models
}

// Tally sums the models' tallies. A skipped model awaits nothing.
func (r *Review) Tally() Tally {
	var sum Tally
	for _, m := range r.Models {
		tally := m.Tally
		if m.SignoffState() == Skipped {
			tally.Total, tally.Decided = 0, 0
		}
		sum = sum.plus(tally)
	}
	return sum
}

// ModelNames lists the models' names.
func (r *Review) ModelNames() []string { return namesOf(r.Models) }

func namesOf(models []*ModelReview) []string {
	return words.Each(models, func(m *ModelReview) string { return m.Name })
}

// Owners lists every listed owner once, in order of name.
func (r *Review) Owners() []string { return slices.Sorted(slices.Values(r.OwnersOf(r.ModelNames()))) }

// OwnersOf lists the owners of some models, each once.
func (r *Review) OwnersOf(models []string) []string {
	var owners []string
	for _, m := range r.Models {
		if slices.Contains(models, m.Name) {
			owners = append(owners, m.Owners...)
		}
	}
	return words.Distinct(owners)
}

// Within returns the part of the review that a scope covers.
func (r *Review) Within(scope model.Scope) (*Review, error) {
	chosen, err := model.PickModels(scope.Models, r.ModelNames())
	if err != nil {
		return nil, err
	}
	part := &Review{Header: r.Header, Known: r.Known, whole: cmp.Or(r.whole, r)}
	part.OneHardware = part.OneHardware || scope.Hardware != ""
	for _, m := range r.Models {
		if !slices.Contains(chosen, m.Name) {
			continue
		}
		if scope.Hardware != "" {
			narrowed := *m
			narrowed.hardware = scope.Hardware
			m = narrowed.recomputed()
			if len(m.Rows) == 0 {
				continue
			}
		}
		part.Models = append(part.Models, m)
	}
	if scope.Hardware != "" && len(part.Models) == 0 {
		return nil, fmt.Errorf("no row is for hardware %q; leave --hardware out to see which there are", scope.Hardware)
	}
	return part, nil
}

// FindRow resolves a row's id or its FILE#POINTER.
func (r *Review) FindRow(name string) (*model.Row, error) {
	// Addable rows are slow to load, so they are searched last.
	shown := func(m *ModelReview) []*model.Row { return m.Rows }
	for _, among := range []func(*ModelReview) []*model.Row{shown, (*ModelReview).WithAddable} {
		for _, m := range r.Models {
			for _, row := range among(m) {
				if string(row.ID) == name || strings.HasSuffix(name, row.Pointer) && row.Location() == name {
					return row, nil
				}
			}
		}
	}
	const remedy = "give an id or a FILE#POINTER from `plumbline status --format csv`"
	return nil, fmt.Errorf("no row is called %q; %s", name, remedy)
}
