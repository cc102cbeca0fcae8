package explain

import (
	"fmt"
	"math"
	"slices"

	"plumbline/model/gate"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// GateVerdict is the verdict on a change, with all that it leaves open.
func GateVerdict(j *gate.Judgement) string {
	lead := fmt.Sprintf("Pass: none of %s got worse", words.Count(j.Judged(), "series"))
	switch j.Verdict {
	case gate.Worse:
		lead = fmt.Sprintf("Worse: %d of %s got worse", len(j.In(gate.Worse)), words.Count(j.Judged(), "series"))
	case gate.Unchecked:
		lead = "Unchecked: the change could not be judged in full"
	}
	count := func(test func(*gate.Series) bool) int { return len(j.Where(test)) }
	excused := count(func(s *gate.Series) bool { return s.Excuse != nil })
	lead += words.If(j.Verdict == gate.Pass && excused > 0, " than is known")
	rest := words.Join(", ",
		words.Nonzero(len(j.In(gate.Unsure)), "unsure"),
		words.Nonzero(excused, "known"),
		words.Nonzero(len(j.In(gate.Better)), "better"),
		words.Nonzero(count((*gate.Series).IsLost), "without a value"),
		words.Nonzero(len(j.In(gate.Missing))-count((*gate.Series).IsLost), "did not run"),
		words.Nonzero(count((*gate.Series).IsNew), "new"),
		words.Nonzero(len(j.In(gate.Unjudged))-count((*gate.Series).IsNew), "unjudged"),
	)
	return words.Join("; ", lead, rest) + "."
}

// GateReach says what a change was compared with, and how small a slowdown that could show.
func GateReach(j *gate.Judgement) []string {
	var sizes []float64
	for _, s := range j.Series {
		if size := s.SeesPct(); size.Known {
			sizes = append(sizes, size.Value)
		}
	}
	if len(sizes) == 0 {
		return nil
	}
	percent := func(size float64) string { return fmt.Sprintf("%.0f%%", math.Ceil(size-1e-6)) }
	usual, most := percent(stats.Median(sizes)), percent(slices.Max(sizes))
	sees := "It could see a slowdown of " + most
	if usual != most {
		sees = fmt.Sprintf("It could see a slowdown of %s in half of the series, and of %s in all", usual, most)
	}
	lines := []string{fmt.Sprintf("%s against %s.", words.Count(j.Runs, "run"), j.Against), sees + "."}
	if j.MachinePct >= 1 {
		machine := "Up to " + percent(j.MachinePct) + " more passes for a slow machine, if a whole suite shows it."
		lines = append(lines, machine)
	}
	return lines
}
