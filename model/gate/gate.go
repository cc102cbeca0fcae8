// Package gate says whether a change, such as a pull request, made anything worse. It counts false alarms by change,
// and not by series: the more series it judges, the more each must show.
package gate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// Verdict is that on a change, or on one of its series.
type Verdict string

// A change is Pass, Worse or Unchecked. A series is Worse, or one of the rest.
const (
	Pass      Verdict = "pass"
	Unchecked Verdict = "unchecked"
	Worse     Verdict = "worse"
	Unsure    Verdict = "unsure" // one more run would tell
	Missing   Verdict = "missing"
	Better    Verdict = "better"
	Same      Verdict = "same"
	Unjudged  Verdict = "unjudged"
)

var mostUrgentFirst = []Verdict{Worse, Unsure, Missing, Better, Same, Unjudged}

// Series is one series of a change, and what became of it.
type Series struct {
	// Row names it. Its Series is main's history.
	Row    *model.Row
	Owners []string
	// Trials are the change's runs.
	Trials []model.Trial
	// Known are the regressions of it that are known, and that main's history or the base does not show yet.
	Known []incident.Ahead

	Verdict      Verdict
	Level, Value model.Number
	// Before and After are the values that were compared: main's or the base's, and one for each of the change's runs.
	Before, After []float64
	// Why explains any verdict that the numbers alone do not.
	Why string
	// Excuse is the known regression without which it would be worse; nil if it needs none.
	Excuse *incident.Known

	sees   float64 // the least slowdown that would have failed, on a log scale
	lift   float64 // see change.Standing
	isLost bool    // its case ran, and gave no valid value of it
}

// Judgement is the verdict on a change.
type Judgement struct {
	Verdict Verdict
	// Causes say what could not be checked.
	Causes []string
	// Series come with the most urgent first.
	Series []*Series
	// Runs are the change's, or those of each side.
	Runs int
	// Against says what the change was compared with.
	Against string
	// MachinePct is how much slower a whole suite may be and pass for a slow machine.
	MachinePct float64
}

const (
	noDirection = "it has no direction; give it one under [[metric]]"
	// knownSlack is how much worse than its known size a regression may measure, on a log scale.
	knownSlack = 0.03
)

// Name is the series' model, config and metric, with its load where one baseline gates several.
func (s *Series) Name() string { return s.Row.SeriesName() }

// ChangePct is the distance from the level to the change's value.
func (s *Series) ChangePct() model.Number { return model.ChangePct(s.Level, s.Value) }

// SeesPct is the least slowdown that would have failed; absent unless the series was judged.
func (s *Series) SeesPct() model.Number {
	if s.sees == 0 {
		return model.Number{}
	}
	return model.Some(100 * math.Expm1(s.sees))
}

// IsNew reports whether the change measures it, and main or the base does not.
func (s *Series) IsNew() bool { return s.Verdict == Unjudged && len(s.Before) == 0 }

// IsLost reports whether its case ran, and gave no valid value of it.
func (s *Series) IsLost() bool { return s.isLost }

// sign is 1 where a higher value is worse, and otherwise -1.
func (s *Series) sign() float64 {
	if s.Row.Rule.Better == model.Higher {
		return -1
	}
	return 1
}

// distance is how much worse a value is than a level, on a log scale. A zero counts as a thousandth of the other.
func (s *Series) distance(value, level float64) float64 {
	if value == level {
		return 0
	}
	value, level = value+s.lift, level+s.lift
	least := max(value, level) / 1000
	return s.sign() * math.Log(cmp.Or(value, least)/cmp.Or(level, least))
}

func (s *Series) minStep() float64 { return math.Log1p(s.Row.Rule.MinStep()) }

func (s *Series) leave(verdict Verdict, why string) { s.Verdict, s.Why = verdict, why }

// inTrial returns one run's value, or why it has none. Of repeats it takes the median, or the better of the middle
// two, so that a spike among them counts for nothing.
func (s *Series) inTrial(number int) (value model.Number, failure string) {
	var repeats []float64
	for _, trial := range s.Trials {
		switch {
		case trial.Number != number || trial.Failure == model.MetricIsAbsent:
		case trial.Failure != "":
			return model.Number{}, trial.Failure
		default:
			repeats = append(repeats, s.sign()*trial.Value)
		}
	}
	if len(repeats) == 0 {
		return model.Number{}, ""
	}
	slices.Sort(repeats)
	return model.Some(s.sign() * repeats[(len(repeats)-1)/2]), ""
}

func medianOf(values []float64) model.Number {
	if len(values) == 0 {
		return model.Number{}
	}
	return model.Some(stats.Median(values))
}

// caseKey is equal for the metrics of one case, at one load.
type caseKey struct{ model, test, name, load, hardware string }

func (s *Series) caseKey() caseKey {
	return caseKey{s.Row.Model, s.Row.Test, s.Row.Case, s.Row.Series().Load, s.Row.Hardware}
}

func casesThatRan(all []*Series, counts func(trial int) bool) map[caseKey]bool {
	ran := map[caseKey]bool{}
	for _, s := range all {
		if slices.ContainsFunc(s.Trials, func(trial model.Trial) bool { return counts(trial.Number) }) {
			ran[s.caseKey()] = true
		}
	}
	return ran
}

// lacks marks a series of which the change has no valid value.
func (s *Series) lacks(failure string, ran map[caseKey]bool) {
	s.isLost = ran[s.caseKey()]
	s.leave(Missing, "its case did not run")
	if s.isLost {
		s.Why = cmp.Or(failure, model.MetricIsAbsent)
	}
}

func conclude(all []*Series) *Judgement {
	// A table has a column for a metric even in the cases that never had it.
	isBlank := func(s *Series) bool { return len(s.Before)+len(s.After) == 0 && s.Why == model.MetricIsAbsent }
	j := &Judgement{Verdict: Pass, Series: model.Without(all, isBlank)}
	for _, s := range all {
		j.Runs = max(j.Runs, len(s.After))
	}
	slices.SortStableFunc(j.Series, func(a, b *Series) int {
		rank := slices.Index(mostUrgentFirst, a.Verdict) - slices.Index(mostUrgentFirst, b.Verdict)
		return cmp.Or(rank, cmp.Compare(b.size(), a.size()))
	})
	if len(j.In(Worse)) > 0 {
		j.Verdict = Worse
	}
	if lost := j.Where((*Series).IsLost); len(lost) > 0 {
		others := words.Nonzero(len(lost)-1, "more series")
		j.Doubt(fmt.Sprintf("no value of %s: %s", words.Join(" and ", lost[0].Name(), others), lost[0].Why))
	}
	if unjudged := j.In(Unjudged); j.Judged() == 0 && len(unjudged) > 0 {
		j.Doubt(fmt.Sprintf("nothing was judged; of %s, %s", unjudged[0].Name(), unjudged[0].Why))
	} else if j.Judged() == 0 && len(j.Causes) == 0 {
		j.Doubt("nothing was judged, since no run of the change is valid")
	}
	return j
}

func (s *Series) size() float64 {
	if !s.Level.Known || !s.Value.Known {
		return 0
	}
	return math.Abs(s.distance(s.Value.Value, s.Level.Value))
}

// NotChecked is the judgement on a change that could not be measured at all.
func NotChecked(cause string) *Judgement {
	return &Judgement{Verdict: Unchecked, Causes: []string{cause}}
}

// Doubt notes what could not be checked, before the causes that may follow from it. The change then cannot pass.
func (j *Judgement) Doubt(causes ...string) {
	j.Causes = slices.Concat(causes, j.Causes)
	if j.Verdict == Pass && len(causes) > 0 {
		j.Verdict = Unchecked
	}
}

// Where returns the series that pass a test.
func (j *Judgement) Where(test func(*Series) bool) []*Series {
	return model.Where(j.Series, test)
}

// In returns the series that have any of some verdicts.
func (j *Judgement) In(verdicts ...Verdict) []*Series {
	return j.Where(func(s *Series) bool { return slices.Contains(verdicts, s.Verdict) })
}

// Judged counts the series that were compared.
func (j *Judgement) Judged() int { return len(j.In(Worse, Unsure, Same, Better)) }
