package model

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model/words"
)

// Warning is something about the input that a reviewer should know.
type Warning struct {
	File    string `json:"file"`
	Message string `json:"message"`
	// Skipped means that the file, or part of it, could not be read.
	Skipped bool `json:"skipped,omitzero"`
}

// String spells the warning with its file first.
func (w Warning) String() string { return words.Join(": ", w.File, w.Message) }

// Header is what a review says of itself as a whole.
type Header struct {
	Name     string    `json:"name"`
	Window   Window    `json:"window"`
	Rule     Rule      `json:"rule"`
	Warnings []Warning `json:"warnings"`
	Links    Links     `json:"links,omitzero"`
	Template string    `json:"template,omitempty"`
	Command  string    `json:"command"` // reproduces the rows
	// OneHardware means that the numbers for any other hardware are not in the review.
	OneHardware bool   `json:"one_hardware,omitzero"`
	LastReview  string `json:"last_review,omitempty"`
}

// Links holds URL patterns with {build} and {commit} in them.
type Links struct {
	Build  string `json:"build,omitempty"`
	Commit string `json:"commit,omitempty"`
}

// BuildURL returns the address of a build, or "".
func (l Links) BuildURL(build *Build) string {
	if build.URL != "" || build.ID == "" {
		return build.URL
	}
	return strings.ReplaceAll(l.Build, "{build}", build.ID)
}

// CommitURL returns the address of a build's commit, or "".
func (l Links) CommitURL(build *Build) string {
	return words.If(build.Commit != "", strings.ReplaceAll(l.Commit, "{commit}", build.Commit))
}

// Review is a window's rows, with the decisions and sign-offs made on them.
// Once a plan is complete it is never changed; Apply returns a new one.
type Review struct {
	Header
	Models []*ModelReview
}

// Model returns the model with exactly that name, or nil.
func (r *Review) Model(model string) *ModelReview {
	for _, m := range r.Models {
		if m.Name == model {
			return m
		}
	}
	return nil
}

// Rows returns every model's rows.
func (r *Review) Rows() []*Row {
	var rows []*Row
	for _, m := range r.Models {
		rows = append(rows, m.Rows...)
	}
	return rows
}

// Tally sums the models' tallies. A skipped model awaits nothing.
func (r *Review) Tally() Tally {
	var sum Tally
	for _, m := range r.Models {
		tally := m.Tally
		if m.SignoffState() == Skipped {
			tally.Total, tally.Decided = 0, 0
		}
		sum = sum.plus(tally, 1)
	}
	return sum
}

// SkippedFiles counts the result files that could not be read in full.
func (h *Header) SkippedFiles() int {
	files := map[string]bool{}
	for _, warning := range h.Warnings {
		if warning.Skipped {
			files[warning.File] = true
		}
	}
	return len(files)
}

// ModelNames lists the models' names.
func (r *Review) ModelNames() []string {
	names := make([]string, len(r.Models))
	for i, m := range r.Models {
		names[i] = m.Name
	}
	return names
}

// Owners lists every listed owner once.
func (r *Review) Owners() []string {
	var owners []string
	for _, m := range r.Models {
		owners = append(owners, m.Owners...)
	}
	slices.Sort(owners)
	return slices.Compact(owners)
}

// Scope limits a command to some models and one hardware. The zero Scope is everything.
type Scope struct {
	Models   []string `json:"models,omitempty"`
	Hardware string   `json:"hardware,omitempty"`
}

// Within returns the part of the review that a scope covers.
func (r *Review) Within(scope Scope) (*Review, error) {
	chosen, err := PickModels(scope.Models, r.ModelNames())
	if err != nil {
		return nil, err
	}
	part := &Review{Header: r.Header}
	part.OneHardware = part.OneHardware || scope.Hardware != ""
	for _, m := range r.Models {
		if !slices.Contains(chosen, m.Name) {
			continue
		}
		if scope.Hardware != "" {
			narrowed := *m
			narrowed.hardware = scope.Hardware
			if m = narrowed.recomputed(); len(m.Rows) == 0 {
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

// PickModels resolves typed names: exactly, else ignoring case, else as the only name
// that contains the text. Nothing typed picks all.
func PickModels(typed, names []string) ([]string, error) {
	if len(typed) == 0 {
		return names, nil
	}
	var picked []string
	for _, text := range typed {
		matches := matchModel(text, names)
		switch len(matches) {
		case 0:
			return nil, fmt.Errorf("no model is called %q; the models are: %s", text, words.Some(names, 30, ", "))
		case 1:
			picked = append(picked, matches[0])
		default:
			return nil, fmt.Errorf("%q could be any of these models: %s; give the whole name", text, words.Some(matches, 30, ", "))
		}
	}
	return picked, nil
}

func matchModel(text string, names []string) []string {
	folded := strings.ToLower(strings.TrimSpace(text))
	for _, fits := range []func(string) bool{
		func(name string) bool { return name == text },
		func(name string) bool { return strings.ToLower(name) == folded },
		func(name string) bool { return folded != "" && strings.Contains(strings.ToLower(name), folded) },
	} {
		if matches := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !fits(name) }); len(matches) > 0 {
			return matches
		}
	}
	return nil
}

// FindRow resolves a row's id or its FILE#POINTER.
func (r *Review) FindRow(name string) (*Row, error) {
	for _, among := range []func(*ModelReview) []*Row{func(m *ModelReview) []*Row { return m.Rows }, (*ModelReview).WithAddable} {
		for _, m := range r.Models {
			for _, row := range among(m) {
				if string(row.ID) == name || strings.HasSuffix(name, row.Pointer) && row.Location() == name {
					return row, nil
				}
			}
		}
	}
	return nil, fmt.Errorf("no row is called %q; give an id or a FILE#POINTER from `plumbline status --format csv`", name)
}
