package explain

import (
	"fmt"
	"math"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// Comparison is how a row's mean stands against another value, in two short words such as "18%" and "worse".
type Comparison struct {
	Size string // "" if it is the same
	Word string // "" if there is nothing to compare
}

// String spells the comparison as "18% worse".
func (c Comparison) String() string { return words.Join(" ", c.Size, c.Word) }

// Compare words a change, in percent, of a row's metric. Its size takes at most four cells.
func Compare(row *model.Row, change model.Number) Comparison {
	size := math.Abs(change.Value)
	var c Comparison
	switch {
	case !change.Known:
		return c
	case size < 0.05:
		return Comparison{Word: string(model.Same)}
	case size < 9.95:
		c.Size = fmt.Sprintf("%.1f%%", size)
	case size < 999.5:
		c.Size = fmt.Sprintf("%.0f%%", size)
	case size < 99850:
		c.Size = fmt.Sprintf("%.0f×", size/100+1)
	default:
		c.Size = "≥1k×"
	}
	switch {
	case row.Rule.Better.Worse(change.Value, 0):
		c.Word = string(model.Worse)
	case row.Rule.Better.Better(change.Value, 0):
		c.Word = string(model.Better)
	case change.Value > 0:
		c.Word = "higher"
	default:
		c.Word = "lower"
	}
	return c
}

// VsReference compares the mean with the reference's. A move that is only noise is the same.
func VsReference(row *model.Row) Comparison {
	if row.Trend == model.Same {
		return Comparison{Word: string(model.Same)}
	}
	return Compare(row, row.VsReference())
}

// ReferenceName calls a reference by its month, or by its day if the window ends in the same month.
func ReferenceName(row *model.Row) string {
	day := row.Reference().Date
	if day.Time().Month() == row.Window.To.Time().Month() {
		return day.Short()
	}
	return day.Time().Month().String()
}

// Headline says how a row stands and since when, as "18% worse than in June: a step of +18.2% on Jun 23 (build 7)".
// It is "" for a row without a mean, or without anything to compare it with.
func Headline(row *model.Row) string {
	standing := Standing(row)
	if standing == "" {
		return ""
	}
	return words.Join(": ", standing, onset(row).long) + "."
}

// Standing is the first half of Headline, as "18% worse than in June".
func Standing(row *model.Row) string {
	if row.Trend == model.Same {
		return "Unchanged since " + ReferenceName(row)
	}
	if row.Trend != "" {
		then := "in " + ReferenceName(row)
		if ReferenceName(row) == row.Reference().Date.Short() {
			then = "on " + ReferenceName(row)
		}
		if meanShowsTrend(row) {
			return VsReference(row).String() + " than " + then
		}
		if row.Trend == model.Better && math.Abs(row.VsReference().Value) <= row.Rule.MinChangePct {
			return "About as " + then + ", after a move for the better"
		}
		return fmt.Sprintf("Some nights are clearly %s than %s", row.Trend, then)
	}
	switch gap := Compare(row, row.Gap()); {
	case gap.Word == "":
		return ""
	case gap.Size == "":
		return "Level with its baseline"
	default:
		return gap.String() + " than its baseline"
	}
}

// Since says in three or four words when a row's news began, as "step on Jun 23"; "" if nothing shows it.
func Since(row *model.Row) string { return onset(row).short }

type wording struct{ short, long string }

func onset(row *model.Row) wording {
	if row.N == 0 || row.Trend == model.Same {
		return wording{}
	}
	diagnosis := incident.Diagnose(row)
	gotWorse := row.News() == model.GotWorse
	first := diagnosis.Row.Series().Builds[0].Date.Short()
	if gotWorse && diagnosis.Cause == incident.NeverMet && row.Trend == "" {
		return wording{"baseline never met", "no week since " + first + " has met it"}
	}
	if move := mainMove(diagnosis, gotWorse); move != nil {
		kind := "step"
		if move.Lone {
			kind = "spike"
		}
		size := move.ChangePct()
		if move.Over {
			size = move.StepPct()
		}
		long := fmt.Sprintf("a %s of %s on %s", kind, size.Percent(), move.Build)
		if len(row.AllSeries) > 1 {
			long += ", at " + diagnosis.Row.Series().Step
		}
		return wording{kind + " on " + move.Build.Date.Short(), long + move.WithDrift()}
	}
	trend := diagnosis.Row.Analysis.Trend
	if trend != 0 && row.Rule.Better.Worse(trend, 0) == gotWorse {
		size := model.Some(100 * trend).Percent()
		return wording{"creeping since " + first, fmt.Sprintf("it has crept by %s since %s", size, first)}
	}
	return wording{}
}

// mainMove is the largest lasting step in the direction of the news, and not older than the row's reference;
// or else the last spike. It is nil if there is neither.
func mainMove(diagnosis *incident.Diagnosis, gotWorse bool) *incident.Move {
	var main *incident.Move
	row := diagnosis.Row
	for i, move := range diagnosis.Moves {
		tooOld := row.Reference() != nil && move.Build.Day() <= row.Reference().Since
		switch {
		case move.Worse != gotWorse || move.Build.Day() > row.Window.To:
		case move.Lone && (main == nil || main.Lone):
			main = &diagnosis.Moves[i]
		case move.Lone || move.Over || tooOld:
		case main == nil || main.Lone || math.Abs(move.StepPct().Value) > math.Abs(main.StepPct().Value):
			main = &diagnosis.Moves[i]
		}
	}
	return main
}

// Backtest says how the window's nights would fare against a value. One that none would meet is a goal.
func Backtest(row *model.Row, value model.Number) string {
	result := row.Backtest(value)
	noun := "night"
	if result.Runs > row.Window.BuildDays()-len(row.Series().MissingDays(row.Window)) {
		noun = "run"
	}
	all := words.Count(result.Runs, noun)
	switch {
	case result.Runs == 0:
		return ""
	case result.Met == 0:
		return "a goal: no " + noun + " meets it yet"
	case result.Runs == 1:
		return "the one " + noun + " meets it"
	case result.Met == result.Runs:
		return "all " + all + " meet it"
	case result.Met == 1:
		return "1 of " + all + " meets it"
	}
	return fmt.Sprintf("%d of %s meet it", result.Met, all)
}

var flagWords = map[model.Flag]string{
	model.FromLevel:  "judged by its current level",
	model.Noisy:      "noisy",
	model.Dropped:    "lost a run",
	model.Partial:    "partly failed",
	model.Missed:     "already misses its baseline",
	model.Unasserted: "not checked",
	model.Disabled:   "switched off",
	model.Shift:      "changed mid-window",
	model.Outlier:    "odd night",
	model.Drifted:    "settings changed",
	model.Mixed:      "unlike runs",
}

// Flag says a flag in words that need no manual.
func Flag(flag model.Flag) string { return flagWords[flag] }
