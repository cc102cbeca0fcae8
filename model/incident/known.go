package incident

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// Known is a known regression: one that the project has seen and explained. It is saved under the names in its tags.
type Known struct {
	ID     string     `toml:"id"` // the incident's, or the row's
	Link   string     `toml:"link,omitempty"`
	Reason string     `toml:"reason,omitempty"`
	Owner  string     `toml:"owner,omitempty"`
	Author string     `toml:"author"`
	At     string     `toml:"at"`              // RFC 3339
	Until  model.Date `toml:"until,omitempty"` // the last day of results that it covers; 0 for no limit
	// Review names the review in which keeping a baseline made it known; "" if it was tracked by hand.
	Review string `toml:"review,omitempty"`
	// Meant marks a slowdown that a pull request announced, before main had it.
	Meant  bool          `toml:"meant,omitempty"`
	Series []KnownSeries `toml:"-"`
}

// KnownSeries is how one series stood when its regression became known.
type KnownSeries struct {
	Address model.Address `toml:"-"` // in any file
	Model   string        `toml:"model"`
	Title   string        `toml:"row"`
	// Load says which series is meant, where one number gates several.
	Load string `toml:"step,omitempty"`

	Since    model.Date   `toml:"since"`  // the day of the first bad build
	Seen     model.Date   `toml:"seen"`   // the day of the newest build at the time
	Before   float64      `toml:"before"` // where it stood before, or else the baseline that it misses
	Level    float64      `toml:"level"`
	N        int          `toml:"n"` // the runs behind Level
	Baseline model.Number `toml:"-"`
	// Recovered means that a review saw it recover, which the history will not show for ever.
	Recovered bool `toml:"recovered,omitempty"`
}

// Since is the first bad day of any of the series.
func (k *Known) Since() model.Date {
	return slices.MinFunc(k.Series, func(a, b KnownSeries) int { return cmp.Compare(a.Since, b.Since) }).Since
}

// Models lists the models of the series, each once.
func (k *Known) Models() []string {
	return words.Distinct(words.Each(k.Series, func(series KnownSeries) string { return series.Model }))
}

// Check refuses a regression that says nothing, or whose link is no web address.
func (k *Known) Check() error {
	switch {
	case k.ID == "" || len(k.Series) == 0:
		return errors.New("a known regression needs an id and at least one series")
	case k.Link == "" && k.Reason == "":
		return errors.New("a known regression needs a link or a reason")
	}
	return model.CheckLink(k.Link)
}

// Is reports whether the series is the row's. A series that names no hardware is the row's on any.
func (s KnownSeries) Is(row *model.Row) bool {
	hardware := s.Address.Hardware
	sameHardware := hardware == "" || row.Hardware == "" || strings.EqualFold(hardware, row.Hardware)
	isIts := func(address model.Address) bool { return keyOf(address) == keyOf(s.Address) }
	return sameHardware && slices.ContainsFunc(row.Addresses(), isIts)
}

func keyOf(address model.Address) model.Address {
	address.Hardware = ""
	return address.InAnyFile()
}

// over returns the regression, with the words that it leaves unsaid taken from an older one.
func (k *Known) over(older *Known) *Known {
	merged := *k
	merged.Link = cmp.Or(k.Link, older.Link)
	merged.Reason = cmp.Or(k.Reason, older.Reason)
	merged.Owner = cmp.Or(k.Owner, older.Owner)
	return &merged
}

func (k *Known) saysTheSameAs(other *Known) bool {
	return k.Link == other.Link && k.Reason == other.Reason && k.Owner == other.Owner && k.Until == other.Until
}

// RowFinder returns a function that finds a known series' row among some; nil if it is not there.
func RowFinder(rows []*model.Row) func(KnownSeries) *model.Row {
	index := map[model.Address][]*model.Row{}
	for _, row := range rows {
		for _, address := range row.Addresses() {
			index[keyOf(address)] = append(index[keyOf(address)], row)
		}
	}
	return func(series KnownSeries) *model.Row {
		alike := index[keyOf(series.Address)]
		if at := slices.IndexFunc(alike, series.Is); at >= 0 {
			return alike[at]
		}
		return nil
	}
}
