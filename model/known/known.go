// Package known holds the regressions that somebody already has in hand, and says whether a row is still one of them.
package known

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"plumbline/model"
)

// Regression is a regression that the project has seen and explained.
type Regression struct {
	ID     string // the incident's, or the row's
	Link   string
	Reason string
	Owner  string
	Author string
	At     string     // RFC 3339
	Until  model.Date // the last day of results that it covers; 0 for no limit
	// Review names the review in which keeping a baseline made it known; "" if it was tracked by hand.
	Review string
	Series []Series
}

// Series is how one series stood when its regression became known.
type Series struct {
	Address model.Address // in any file
	Model   string
	Title   string
	// Step says which series is meant, where one number gates several.
	Step string

	Since    model.Date // the first bad night
	Seen     model.Date // the newest night at the time
	Before   float64    // where it stood before, or else the baseline that it misses
	Level    float64
	N        int // the runs behind Level
	Baseline model.Number
	// Recovered means that a review saw it recover, which the history will not show for ever.
	Recovered bool
}

// Since is the first bad night of any of the series.
func (r *Regression) Since() model.Date {
	return slices.MinFunc(r.Series, func(a, b Series) int { return cmp.Compare(a.Since, b.Since) }).Since
}

// Models lists the models of the series, each once.
func (r *Regression) Models() []string {
	var models []string
	for _, series := range r.Series {
		if !slices.Contains(models, series.Model) {
			models = append(models, series.Model)
		}
	}
	return models
}

// Overlaps reports whether two regressions have an id or a series in common.
func (r *Regression) Overlaps(other *Regression) bool {
	return r.ID == other.ID || slices.ContainsFunc(r.Series, other.has)
}

func (r *Regression) has(series Series) bool {
	return slices.ContainsFunc(r.Series, func(own Series) bool { return own.Address == series.Address })
}

// Check refuses a regression that says nothing, or whose link is no web address.
func (r *Regression) Check() error {
	switch {
	case r.ID == "" || len(r.Series) == 0:
		return errors.New("a known regression needs an id and at least one series")
	case r.Link == "" && r.Reason == "":
		return errors.New("a known regression needs a link or a reason")
	}
	return model.CheckLink(r.Link)
}

// Is reports whether the series is the row's. A series that names no hardware is the row's on any.
func (s Series) Is(row *model.Row) bool {
	hardware := s.Address.Hardware
	sameHardware := hardware == "" || row.Hardware == "" || strings.EqualFold(hardware, row.Hardware)
	return sameHardware && keyOf(s.Address) == keyOf(row.Address)
}

func keyOf(address model.Address) model.Address {
	address.Hardware = ""
	return address.InAnyFile()
}

// over returns the regression, with what it leaves unsaid taken from an older one.
func (r *Regression) over(older *Regression) *Regression {
	merged := *r
	merged.Link = cmp.Or(r.Link, older.Link)
	merged.Reason = cmp.Or(r.Reason, older.Reason)
	merged.Owner = cmp.Or(r.Owner, older.Owner)
	merged.Series = slices.Clone(r.Series)
	for _, series := range older.Series {
		if !r.has(series) {
			merged.Series = append(merged.Series, series)
		}
	}
	return &merged
}
