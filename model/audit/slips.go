package audit

import (
	"fmt"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// slip is a mistake in working a baseline out, with the value that it gives.
type slip struct {
	value float64
	story string
}

// explain names the slip that comes nearest to a wrong value, of those that give it within its rounding.
func explain(wrong written, row *model.Row, neighbours []*model.Row) string {
	// The mean that it was worked out from may have been rounded too.
	loose := wrong
	loose.lastDigit += min(1.1*math.Pow10(-row.Rule.Decimals), math.Abs(wrong.value)/1000)
	slips := slices.Concat(countSlips(row), marginSlips(row), unitSlips(row), neighbourSlips(row, neighbours))
	// A single night fits a short number by chance.
	if wrong.lastDigit <= math.Abs(wrong.value)/1000 {
		slips = append(slips, sampleSlips(row)...)
	}
	var best *slip
	for i, s := range slips {
		nearer := best == nil || math.Abs(s.value-wrong.value) < math.Abs(best.value-wrong.value)-loose.lastDigit/4
		if loose.rounds(s.value) && nearer {
			best = &slips[i]
		}
	}
	if best != nil {
		return best.story
	}
	if off := model.ChangePct(row.Candidate, model.Some(wrong.value)); off.Known {
		return "no known slip explains it; " + off.Percent() + " from the candidate"
	}
	return "no known slip explains it"
}

// countSlips divide the sum of the runs by the wrong count.
func countSlips(row *model.Row) []slip {
	n := row.N
	fraction := func(above, below int, story string) slip {
		return slip{
			value: unrounded(row) * float64(above) / float64(below),
			story: fmt.Sprintf("%d/%d of the candidate, as if %s", above, below, story),
		}
	}
	var slips []slip
	drops := row.Drops()
	for zeros := 1; zeros <= max(2, len(drops), len(row.Series().MissingDays(row.Window))); zeros++ {
		story := words.Count(zeros, "crashed or missing build") + " had been averaged in as zero"
		if zeros == 1 && len(drops) == 1 {
			story = "the crashed build of " + drops[0].Build.Date.Short() + " had been averaged in as zero"
		}
		slips = append(slips, fraction(n, n+zeros, story))
	}
	if n > 1 {
		slips = append(slips,
			fraction(n-1, n, fmt.Sprintf("one of the %d runs had counted as zero", n)),
			fraction(n, n-1, fmt.Sprintf("the sum of %d runs had been divided by %d", n, n-1)))
	}
	return append(slips, fraction(n+1, n, "one run had been added twice"))
}

func marginSlips(row *model.Row) []slip {
	mean, better, margin := row.JudgedMean().Value, row.Rule.Better, row.Rule.MarginPct
	if row.Rule.Policy != model.Ratchet || margin == 0 {
		return []slip{{mean, "the mean itself"}}
	}
	the := "the " + model.Spell(margin) + "% margin"
	return []slip{
		{mean, "the mean itself, as if " + the + " had been forgotten"},
		{better.Shift(mean, -margin), "as if " + the + " had been applied the wrong way"},
		{better.Shift(unrounded(row), margin), "as if " + the + " had been applied twice"},
		{mean / better.Shift(1, -margin), "as if the mean had been divided by " + the + ", not multiplied"},
	}
}

func unitSlips(row *model.Row) []slip {
	var slips []slip
	for _, factor := range []float64{1000, 1e6, 1e9, 1024, 1 << 20, 60, 100, 10} {
		cause := "as if it were in another unit"
		if factor == 10 || factor == 100 {
			cause = "as if the decimal point had moved"
		}
		slips = append(slips,
			slip{unrounded(row) * factor, fmt.Sprintf("%s times the candidate, %s", model.Spell(factor), cause)},
			slip{unrounded(row) / factor, fmt.Sprintf("1/%s of the candidate, %s", model.Spell(factor), cause)})
	}
	return slips
}

// neighbourSlips take the value of another load, hardware or metric of the same case.
func neighbourSlips(row *model.Row, neighbours []*model.Row) []slip {
	var slips []slip
	for _, other := range neighbours {
		if other == row || !other.Candidate.Known {
			continue
		}
		kind := "load"
		switch {
		case other.Metric != row.Metric:
			kind = "metric"
		case other.Hardware != row.Hardware:
			kind = "hardware"
		}
		story := fmt.Sprintf("the candidate of a neighbouring %s, %s", kind, other.Title())
		slips = append(slips, slip{unrounded(other), story})
	}
	return slips
}

// sampleSlips apply the margin to something other than the mean of the window's runs.
func sampleSlips(row *model.Row) []slip {
	values := row.Series().In(row.Window)
	if row.Rule.Policy != model.Ratchet || len(values) < 2 {
		return nil
	}
	from := func(level float64, what string) slip {
		return slip{row.Rule.Better.Shift(level, row.Rule.MarginPct), "as if it had been worked out from " + what}
	}
	last := len(values) - 1
	return []slip{
		from(row.Mean.Value, "the window's mean, which is far from the current level"),
		from(stats.Median(values), "the median"),
		from(values[last], "the newest run alone"),
		from(stats.Mean(values[:last]), "a window without its last run"),
		from(stats.Mean(values[1:]), "a window without its first run"),
	}
}
