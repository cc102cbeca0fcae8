package explain

import (
	"fmt"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/words"
)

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

// Backtest says how the window's builds would fare against a value. One that none would meet is a goal.
func Backtest(row *model.Row, value model.Number) string {
	result := row.Backtest(value)
	noun := row.BuildWord()
	if len(row.AllSeries) > 1 {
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
	model.Outlier:    "odd build",
	model.Drifted:    "settings changed",
	model.Mixed:      "unlike runs",
}

// Flag says a flag in words that need no manual.
func Flag(flag model.Flag) string { return flagWords[flag] }

// Telling leaves out the flags that another explains: a step or a spike raises the CV, and moves the level.
func Telling(flags []model.Flag) []model.Flag {
	hasMoved := slices.Contains(flags, model.Shift) || slices.Contains(flags, model.Outlier)
	return model.Without(flags, func(flag model.Flag) bool {
		return flag == model.Noisy && hasMoved || flag == model.Shift && slices.Contains(flags, model.FromLevel)
	})
}

// Direction says which way a row's metric is better; "" if that is not known.
func Direction(row *model.Row) string {
	return words.If(row.Rule.Better != "", string(row.Rule.Better)+" is better")
}
