package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// Unadopted is a model, a hardware or a case that is measured, and has no baseline.
type Unadopted struct {
	Kind UnadoptedKind `json:"kind"`
	Name string        `json:"name"`
}

// UnadoptedKind says what an Unadopted is.
type UnadoptedKind string

// The kinds.
const (
	NewModel    UnadoptedKind = "model"
	NewHardware UnadoptedKind = "hardware"
	NewCase     UnadoptedKind = "case"
)

// String spells it as "the hardware H200".
func (u Unadopted) String() string { return "the " + string(u.Kind) + " " + u.Name }

// Command is the one that adopts it.
func (u Unadopted) Command() string {
	return "plumbline adopt " + words.ShellQuote(u.Name) + " --reason TEXT"
}

// Warning tells of it, as a part of a model, to those who do not have the screen open.
func (u Unadopted) Warning(modelName string) model.Warning {
	const remedy = "%s has results but no baseline; in a review, press + or run `%s`"
	what := u.String()
	if u.Kind == NewCase {
		what += " of " + modelName
	}
	return model.Warning{Message: fmt.Sprintf(remedy, what, u.Command())}
}

// WithoutAdoptedWarnings returns the review without the warnings about what it has adopted since it was frozen.
func (r *Review) WithoutAdoptedWarnings() *Review {
	isOver := map[model.Warning]bool{}
	for _, m := range r.Models {
		for _, unadopted := range m.Unadopted {
			isOver[unadopted.Warning(m.Name)] = true
		}
	}
	for _, m := range r.Models {
		for _, unadopted := range m.StillUnadopted() {
			delete(isOver, unadopted.Warning(m.Name))
		}
	}
	next := *r
	next.Warnings = model.Without(r.Warnings, func(w model.Warning) bool { return isOver[w] })
	return &next
}

// unadoptedOf returns a function that says what lacks a baseline, for an ungated row: its whole model, or else its
// hardware, or else its case.
func (e *Evidence) unadoptedOf() func(*model.Row) Unadopted {
	hasBaselines := map[string]bool{} // by hardware
	isInFiles := map[model.Name]bool{}
	for _, row := range e.Frozen {
		hasBaselines[strings.ToLower(row.Hardware)] = true
		isInFiles[row.Name()] = true
	}
	return func(row *model.Row) Unadopted {
		// Where the baselines name no hardware, a new case's runs may well be on the usual one.
		mayBeUsual := hasBaselines[""] && !isInFiles[row.Name()]
		switch {
		case len(e.Frozen) == 0:
			return Unadopted{NewModel, e.Name}
		case row.Hardware != "" && !hasBaselines[strings.ToLower(row.Hardware)] && !mayBeUsual:
			return Unadopted{NewHardware, row.Hardware}
		}
		return Unadopted{NewCase, row.Case}
	}
}

func (e *Evidence) findUnadopted(addable []*model.Row) []Unadopted {
	var found []Unadopted
	of := e.unadoptedOf()
	for _, row := range addable {
		if row.Ungated {
			found = append(found, of(row))
		}
	}
	return model.FirstOfEach(found, func(u Unadopted) Unadopted { return u })
}

// StillUnadopted lists what the model has without a baseline, and to which the review adds none. It reads no file.
func (m *ModelReview) StillUnadopted() []Unadopted {
	open := slices.Clone(m.Unadopted)
	if len(open) == 0 || len(m.listed) == len(m.Frozen) {
		return open
	}
	of := m.unadoptedOf()
	adopted := map[Unadopted]bool{}
	for _, row := range m.listed[len(m.Frozen):] {
		if row.Ungated {
			adopted[of(row)] = true
		}
	}
	return slices.DeleteFunc(open, func(u Unadopted) bool { return adopted[u] })
}

// Adoption is the first baselines that something would get.
type Adoption struct {
	Unadopted
	Models []string
	// Rows have a candidate. Those in Short lack the runs for one, or a direction.
	Rows, Short []*model.Row
}

// In returns one model's part of the adoption.
func (a Adoption) In(name string) Adoption {
	isOwn := func(row *model.Row) bool { return row.Model == name }
	a.Models = []string{name}
	a.Rows = model.Where(a.Rows, isOwn)
	a.Short = model.Where(a.Short, isOwn)
	return a
}

// Size says how much the adoption adds, and where.
func (a Adoption) Size() string {
	size := words.Count(len(a.Rows), "baseline")
	if a.Kind != NewModel {
		size += " in " + words.Some(a.Models, 3, ", ")
	}
	if len(a.Short) > 0 {
		size += fmt.Sprintf("; %d cannot be judged yet", len(a.Short))
	}
	return size
}

// Adoptions lists all that is measured and has no baseline yet. It is slow, since it reads the addable rows.
func (r *Review) Adoptions() []Adoption {
	return r.adoptions(func(_ *model.Row, own Unadopted) Unadopted { return own })
}

// adoptions groups the rows that an adoption would add by what group calls them; the zero Unadopted leaves one out.
func (r *Review) adoptions(group func(*model.Row, Unadopted) Unadopted) []Adoption {
	var all []Adoption
	places := map[Unadopted]int{}
	for _, m := range r.Models {
		of := m.unadoptedOf()
		for _, row := range r.firstBaselines(m) {
			key := group(row, of(row))
			if key == (Unadopted{}) {
				continue
			}
			if _, known := places[key]; !known {
				places[key] = len(all)
				all = append(all, Adoption{Unadopted: key})
			}
			adoption := &all[places[key]]
			adoption.Models = slices.Compact(append(adoption.Models, m.Name))
			if row.Status == model.New {
				adoption.Rows = append(adoption.Rows, row)
			} else {
				adoption.Short = append(adoption.Short, row)
			}
		}
	}
	return all
}

// firstBaselines picks the undecided rows of the model's cases without a baseline, by the metrics that the project
// cares for: those that the case has on other hardware, or else the model, or else any model, or else all.
func (r *Review) firstBaselines(m *ModelReview) []*model.Row {
	type gate struct {
		model  string
		name   model.Name
		metric string
	}
	closeness := map[gate]int{}
	gates := func(row *model.Row) []gate {
		return []gate{{metric: row.Metric}, {model: row.Model, metric: row.Metric}, {row.Model, row.Name(), row.Metric}}
	}
	ungated := slices.DeleteFunc(m.WithAddable(), func(row *model.Row) bool { return !row.Ungated })
	if len(ungated) == 0 {
		return nil
	}
	for _, other := range cmp.Or(r.whole, r).Models {
		for _, row := range other.Frozen {
			for i, own := range gates(row) {
				closeness[own] = i + 2
			}
		}
	}
	score := func(row *model.Row) (score int) {
		if row.Rule.Better != "" {
			score = 1
		}
		for _, own := range gates(row) {
			score = max(score, closeness[own])
		}
		return score
	}
	blockOf := func(row *model.Row) model.Address {
		return model.Address{Test: row.Test, Case: row.Case, Hardware: row.Hardware}
	}
	best := map[model.Address]int{}
	for _, row := range ungated {
		best[blockOf(row)] = max(best[blockOf(row)], score(row))
	}
	return slices.DeleteFunc(ungated, func(row *model.Row) bool {
		return score(row) < best[blockOf(row)] || m.Decision(row).Made()
	})
}

// FindAdoption returns what has that name: something that Adoptions lists, or one test or case of it.
func (r *Review) FindAdoption(name string) (Adoption, error) {
	found := r.adoptions(func(row *model.Row, own Unadopted) Unadopted {
		if strings.EqualFold(own.Name, name) || row.Case == name || row.Test == name {
			return Unadopted{Name: name}
		}
		return Unadopted{}
	})
	if len(found) == 0 {
		const unknown = "nothing that lacks a baseline is called %q; `plumbline adopt` lists what does"
		return Adoption{}, fmt.Errorf(unknown, name)
	}
	return found[0], nil
}

// Adopt gives each of the adoption's rows its candidate as a first baseline, for one reason.
func (r *Review) Adopt(adoption Adoption, note Note) (Patch, error) {
	var patch Patch
	if len(adoption.Rows) == 0 {
		const short = "%s cannot be judged yet: it has too few runs in the window, or its metrics have no direction"
		return patch, fmt.Errorf(short, adoption.Name)
	}
	if err := note.check(true, "adopting "+adoption.Name); err != nil {
		return patch, err
	}
	for _, row := range adoption.Rows {
		r.set(&patch, row, Decision{Verb: Add, Value: row.Candidate, Note: note})
	}
	return patch, nil
}
