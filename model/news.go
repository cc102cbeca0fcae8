package model

// News is what a row has to tell its owner. The lower it is, the sooner it should be read.
type News int

// The kinds of news.
const (
	GotWorse   News = iota
	KnownWorse      // a regression that the project already tracks
	GotBetter
	FirstBaseline
	Adjusted   // about as it was, though the rule proposes another number
	Unchanged  // awaits nothing
	Unmeasured // awaits nothing, since the rule cannot judge it
	KindsOfNews
)

// News says what the row tells by itself; only a review knows whether a regression is KnownWorse.
func (r *Row) News() News {
	switch {
	case r.Status == Regression || r.Trend == Worse:
		return GotWorse
	case r.Status == Keep || r.Status == Unmet:
		return Unchanged
	case !r.Status.Awaits():
		return Unmeasured
	case r.Status == New:
		return FirstBaseline
	case r.Trend == Better || r.Status == Tighten && r.Rule.Better.Better(r.JudgedMean().Value, r.Baseline.Value):
		return GotBetter
	}
	return Adjusted
}

// IsQuiet reports whether rows with this news can go unread.
func (n News) IsQuiet() bool { return n >= Unchanged }
