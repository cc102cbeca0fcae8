package explain

import (
	"cmp"
	"fmt"
	"math"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// Change is what has happened to a row.
type Change struct {
	// Size is the row's one size: today's level against the level before, as its incident has it.
	// It is empty for a row that has not moved, unless a reference shows it to be the same.
	Size Comparison
	// Since says when it began, as "step on Jun 23"; "" if nothing shows that.
	Since string
	// Sentence has both, or else the gap to the baseline under that name; "" if there is nothing to compare with.
	Sentence string
}

// happening is what the judge says of a row, before it is put into words. Sorting needs no more than this.
type happening struct {
	pct      model.Number // the size; absent if there is none
	load     *model.Row   // the row, through the load that was diagnosed
	move     *incident.Move
	neverMet bool
	creeps   bool
}

func happeningOf(row *model.Row) happening {
	if row.N == 0 || row.Trend == model.Same {
		return happening{}
	}
	diagnosis := incident.Diagnose(row)
	gotWorse := row.News() == model.GotWorse
	h := happening{load: diagnosis.Row}
	move, trend := diagnosis.MainMove(gotWorse), diagnosis.Row.Analysis.Trend
	switch {
	case gotWorse && diagnosis.Cause == incident.NeverMet && row.Trend == "":
		h.neverMet = true
	case move != nil && move.Over:
		h.move, h.pct = move, move.StepPct()
	case move != nil:
		h.move, h.pct = move, move.ChangePct()
	case trend != 0 && row.Rule.Better.Worse(trend, 0) == gotWorse:
		h.creeps, h.pct = true, model.Some(100*trend)
	case row.Trend != "" && meanShowsTrend(row):
		h.pct = model.ChangePct(model.Some(row.Reference().Mean), row.JudgedMean())
	}
	return h
}

// Magnitude is the percentage that a table's column of changes shows: the row's size, or else its gap to the baseline.
func Magnitude(row *model.Row) float64 {
	if row.Trend == model.Same {
		return 0
	}
	return math.Abs(cmp.Or(happeningOf(row).pct, row.JudgedGap()).Value)
}

// ChangeOf asks the judge what has happened to a row.
func ChangeOf(row *model.Row) Change {
	h := happeningOf(row)
	size := Compare(row, h.pct)
	first := func() string { return h.load.Series().Builds[0].Day().Short() }
	switch {
	case row.N == 0:
		return Change{}
	case row.Trend == model.Same:
		same := Comparison{Word: string(model.Same)}
		return Change{Size: same, Sentence: "Unchanged since " + ReferenceName(row) + "."}
	case h.neverMet:
		return Change{Since: "baseline never met", Sentence: gapSentence(row, "and has not met it since "+first())}
	case h.move != nil:
		return changeBy(h.move, h.load)
	case h.creeps:
		return Change{size, "creeping since " + first(), size.String() + ", slowly, since " + first() + "."}
	case row.Trend != "":
		return changeSinceReference(row, size)
	}
	return Change{Sentence: gapSentence(row, "")}
}

// Values gives the two numbers that the row's size is made of, and the window's mean if that is not one of them.
func Values(row *model.Row) string {
	if row.N == 0 {
		return ""
	}
	average := "The mean is " + mean(row)
	h := happeningOf(row)
	switch {
	case h.move != nil:
		after := h.move.Now
		if h.move.Over {
			after = h.move.After
		}
		short := func(value float64) string { return row.Short(model.Some(value)) }
		return fmt.Sprintf("It went from %s to %s. %s.", short(h.move.Before), short(after), average)
	case h.creeps || row.Reference() == nil:
		return average + "."
	}
	return average + ", and was " + row.Show(row.Reference().Mean) + "."
}

// SizeOf is the size of a move or, once that is over, its peak or dip under that name.
func SizeOf(row *model.Row, move *incident.Move) Comparison {
	if move.Over {
		return Comparison{Size: Compare(row, move.StepPct()).Size, Word: move.Extreme()}
	}
	return Compare(row, move.ChangePct())
}

func changeBy(move *incident.Move, row *model.Row) Change {
	when := row.Series().When(move.Build)
	where := move.Build.String() + words.If(len(row.AllSeries) > 1, ", at "+row.Series().Load) + move.WithDrift() + "."
	size := SizeOf(row, move)
	switch {
	case move.Over:
		extreme := words.Join(" of ", size.Word, size.Size)
		return Change{size, "spike " + when, words.Join(" ", "Back to normal, after a", extreme, "on", where)}
	case move.Lone:
		return Change{size, "spike " + when, words.Join(" ", size.String(), "in one build so far, on", where)}
	}
	return Change{size, "step " + when, words.Join(" ", size.String(), "since a step on", where)}
}

func changeSinceReference(row *model.Row, size Comparison) Change {
	isDay := ReferenceName(row) == row.Reference().Date.Short()
	then := words.IfElse(isDay, "on ", "in ") + ReferenceName(row)
	switch {
	case meanShowsTrend(row):
		return Change{Size: size, Sentence: size.String() + " than " + then + "."}
	case row.Trend == model.Better && math.Abs(row.VsReference().Value) <= row.Rule.MinChangePct:
		return Change{Sentence: "About as " + then + ", after a move for the better."}
	}
	return Change{Sentence: "Some builds are clearly " + string(row.Trend) + " than " + then + "."}
}

func gapSentence(row *model.Row, more string) string {
	gap := Compare(row, row.JudgedGap())
	switch gap.Word {
	case string(model.Worse):
		return words.Join(", ", "It misses its baseline by "+gap.Size, more) + "."
	case string(model.Better):
		return "It beats its baseline by " + gap.Size + "."
	case string(model.Same):
		return "It is level with its baseline."
	}
	return ""
}

// AgainstBaseline names the gap to the baseline for a table, as "misses by 22%" or "beats by 4.7%".
func AgainstBaseline(row *model.Row) string {
	gap := Compare(row, row.JudgedGap())
	switch gap.Word {
	case string(model.Worse):
		return "misses by " + gap.Size
	case string(model.Better):
		return "beats by " + gap.Size
	case string(model.Same):
		return "at baseline"
	}
	return ""
}

// Comparison is how one value stands against another, in two short words such as "18%" and "worse".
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
	c.Word = string(row.Rule.Better.Trend(0, change.Value))
	if c.Word == "" {
		c.Word = words.IfElse(change.Value > 0, "higher", "lower")
	}
	return c
}

// ReferenceName calls a reference by its month, or by its day if the window ends in the same month.
func ReferenceName(row *model.Row) string {
	day := row.Reference().Date
	if day.Time().Month() == row.Window.To.Time().Month() {
		return day.Short()
	}
	return day.Time().Month().String()
}
