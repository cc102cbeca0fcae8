package results

import (
	"strings"

	"plumbline/model/words"
)

// DefaultName stands in for a model or a config that a file does not name.
const DefaultName = "default"

// Subject is what a run says it measured. Runs with the same subject usually share one *Subject.
type Subject struct {
	Model, Config   string
	Engine, Profile string
	Hardware        string
	Cold            bool
	// Aliases are other spellings of Config that a baseline file may use.
	Aliases []string
	// Workload tells apart runs of one config that cannot be compared.
	Workload string
	// Identity is set by a format whose baseline files have a matcher of their own; nil otherwise.
	Identity RunIdentity

	// ImpliedHardware is what the harness means by naming no hardware, unless a default is configured.
	ImpliedHardware string
	// IsProcessor means that Hardware is only the processor's name, which a build file's hardware replaces.
	IsProcessor bool
	// HasHardwareField means that the file has a place for the hardware, though it may be blank.
	HasHardwareField bool
	// ExactMetrics means that a baseline must spell a metric as the run does, in case and punctuation too.
	ExactMetrics bool
	// ZeroIsValid, if set, says of which metrics the harness writes 0 as a measurement, and never for a crash.
	ZeroIsValid func(metric string) bool
	// Bookkeeping is set where counters stand among the metrics, and names those that read like one. Without
	// baselines to choose by, any other number is then shown only if it has a direction and is ever above zero.
	Bookkeeping []string
	// Usual, beside Bookkeeping, names the metrics that cases of this kind usually have baselines for.
	Usual []string
}

// RunIdentity is a format's own description of what ran. Only that format's matcher looks inside.
type RunIdentity interface {
	FormatName() string
}

// Key is the config's key in a plain baseline file, as "ramp / vllm / cold".
func (s *Subject) Key() string { return s.KeyFor(s.Config) }

// KeyFor is Key with another spelling of the config.
func (s *Subject) KeyFor(config string) string {
	key := words.Join(" / ", config, s.Engine, s.Profile)
	if s.Cold {
		return words.Join(" / ", key, "cold")
	}
	return key
}

// SetWorkload gives a subject with a Config the few traits, such as "in=128", that join its name only where they tell
// it from another. A baseline file may name it with any of them.
func (s *Subject) SetWorkload(traits ...string) {
	s.Workload = words.Join(" ", traits...)
	spellings := []string{s.Config}
	for trait := range strings.FieldsSeq(s.Workload) {
		for _, shorter := range spellings {
			spellings = append(spellings, shorter+" "+trait)
		}
	}
	s.Aliases = append(s.Aliases, spellings[1:]...)
}
