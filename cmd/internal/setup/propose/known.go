package propose

import (
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/results"
)

type caseName struct{ model, config string }

// Known is the names that a project's results use.
type Known struct {
	cases map[caseName]map[string]bool // each case's folded metrics
	// The configs come whole and word by word, the hardware in lower case, and the metrics folded.
	models, configs, configWords, hardware, metrics map[string]bool
	spelled                                         []string // the metrics, as the results spell them
}

// KnownFrom notes the names of some runs.
func KnownFrom(runs []*results.Result) *Known {
	k := &Known{
		cases:       map[caseName]map[string]bool{},
		models:      map[string]bool{},
		configs:     map[string]bool{},
		configWords: map[string]bool{},
		hardware:    map[string]bool{},
		metrics:     map[string]bool{},
	}
	bySubject := map[*results.Subject]map[string]bool{}
	for _, run := range runs {
		if bySubject[run.Subject] == nil {
			bySubject[run.Subject] = map[string]bool{}
		}
		for _, metric := range run.Metrics {
			bySubject[run.Subject][metric] = true
		}
	}
	for subject, metrics := range bySubject {
		for _, spelling := range append([]string{subject.Config}, subject.Aliases...) {
			k.add(caseName{subject.Model, subject.KeyFor(spelling)}, metrics)
		}
		if subject.Hardware != "" {
			k.hardware[strings.ToLower(subject.Hardware)] = true
		}
	}
	return k
}

func (k *Known) add(name caseName, metrics map[string]bool) {
	k.models[name.model] = true
	k.configs[name.config] = true
	for word := range strings.FieldsSeq(name.config) {
		k.configWords[word] = true
	}
	if k.cases[name] == nil {
		k.cases[name] = map[string]bool{}
	}
	for metric := range metrics {
		k.cases[name][foldMetric(metric)] = true
		if !k.metrics[foldMetric(metric)] {
			k.spelled = append(k.spelled, metric)
		}
		k.metrics[foldMetric(metric)] = true
	}
}

// IsMetric reports whether a key is a metric of the results, or reads like one.
func (k *Known) IsMetric(key string) bool {
	return k.hasMetric(key) && !allowanceWords.inName(key) || ReadsLikeMetric(key)
}

func (k *Known) hasMetric(key string) bool { return k.metrics[foldMetric(key)] }

func (k *Known) isHardware(label string) bool { return k.hardware[strings.ToLower(label)] }

// Count returns how many numbers some files have, and how many of them have results of their model, config and metric.
func (k *Known) Count(documents ...*baseline.Document) (numbers, joined int) {
	for _, c := range baseline.CasesOf(documents) {
		for _, number := range c.Numbers {
			numbers++
			if k.cases[caseName{c.ModelID, c.Key}][foldMetric(number.Metric)] {
				joined++
			}
		}
	}
	return numbers, joined
}

// only returns the one name that pick gives for the cases; "" if it gives none, or several.
func (k *Known) only(pick func(caseName) string) string {
	found := ""
	for name := range k.cases {
		picked := pick(name)
		if picked != "" && found != "" && picked != found {
			return ""
		}
		if picked != "" {
			found = picked
		}
	}
	return found
}
