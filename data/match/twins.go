package match

import (
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/model"
	"plumbline/model/quantity"
)

// twins gives each case the others that the same runs fit, as when two files hold one model and config.
// Each gets the runs. That is sound while they hold different metrics, or are for different hardware.
type twins map[*baseline.Case][]*baseline.Case

func (t twins) join(match baseline.Match) {
	if len(match.Twins) == 0 {
		return
	}
	all := append([]baseline.Match{match}, match.Twins...)
	for _, one := range all {
		for _, other := range all {
			if one.Case != other.Case && !slices.Contains(t[one.Case], other.Case) {
				t[one.Case] = append(t[one.Case], other.Case)
			}
		}
	}
}

// twinAnswersFor reports whether a twin deals with the runs on a hardware for which this case has no bucket.
// Either the twin has that bucket, as when a3.json lies beside h100.json, or it comes first and reports those runs.
func (b *caseBuilder) twinAnswersFor(label string, runs hardwareRuns) bool {
	for _, twin := range b.twins[b.baselineCase] {
		if slices.Index(b.cases, twin) < slices.Index(b.cases, b.baselineCase) {
			return true
		}
		other := &caseBuilder{planner: b.planner, baselineCase: twin}
		takesThem := func(bucket string) bool { return other.hardwareFor(bucket, runs) == label }
		if slices.ContainsFunc(twin.Buckets(), takesThem) {
			return true
		}
	}
	return false
}

// rivals returns the twins' numbers for the same metric, hardware and load.
func (b *caseBuilder) rivals(number *baseline.Number) []*baseline.Number {
	var rivals []*baseline.Number
	for _, twin := range b.twins[b.baselineCase] {
		hardware := b.namer.Hardware(b.baselineCase, number.Bucket)
		for _, other := range twin.Numbers {
			sameHardware := strings.EqualFold(b.namer.Hardware(twin, other.Bucket), hardware)
			if sameHardware && quantity.Fold(other.Metric) == quantity.Fold(number.Metric) && shareLoad(number, other) {
				rivals = append(rivals, other)
			}
		}
	}
	return rivals
}

func shareLoad(a, b *baseline.Number) bool {
	for _, i := range a.Loads {
		for _, j := range b.Loads {
			if a.Case.Loads[i].Key == b.Case.Loads[j].Key {
				return true
			}
		}
	}
	return false
}

// rivalry names the places that hold one number's identity, if there are several.
func (b *caseBuilder) rivalry(number *baseline.Number) []model.Mixture {
	rivals := b.rivals(number)
	if len(rivals) == 0 {
		return nil
	}
	var places []string
	for _, one := range append(rivals, number) {
		place := one.Case.Document.Name
		inSameFile := func(c *baseline.Case) bool { return c.Document == one.Case.Document }
		if slices.ContainsFunc(b.twins[one.Case], inSameFile) {
			place += " at " + one.Case.Key
		}
		places = append(places, place)
	}
	return []model.Mixture{{Kind: model.MixedBaselines, Values: model.SortedSet(places)}}
}

// followsTwin reports whether an earlier twin has the same bucket, and so the rows of the series without a baseline.
func (b *caseBuilder) followsTwin(bucket string) bool {
	return slices.ContainsFunc(b.twins[b.baselineCase], func(twin *baseline.Case) bool {
		isEarlier := slices.Index(b.cases, twin) < slices.Index(b.cases, b.baselineCase)
		return isEarlier && slices.Contains(twin.Buckets(), bucket)
	})
}
