package results

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/model/words"
)

const (
	// DefaultName stands in for a model or a config that a file does not name.
	DefaultName = "default"
	// UnknownHardware is the hardware of a run that could not name its own. It is never the default.
	UnknownHardware = "unknown"
)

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

// caseKey is equal for the subjects of one case on one hardware.
type caseKey struct{ model, key, hardware string }

func (s *Subject) caseKey() caseKey { return caseKey{s.Model, s.Key(), s.Hardware} }

// movedSubjects holds changed copies of subjects, so that their runs still share one.
type movedSubjects map[subjectChange]*Subject

type subjectChange struct {
	from     *Subject
	hardware string // "" to keep it
	suffix   string // for its config
}

func (m movedSubjects) with(change subjectChange) *Subject {
	if m[change] == nil {
		subject := *change.from
		subject.Hardware = cmp.Or(change.hardware, subject.Hardware)
		if change.suffix != "" {
			subject.Config += change.suffix
			subject.Aliases = nil
		}
		m[change] = &subject
	}
	return m[change]
}

// WithParameters spells a config as "name size=32 warm=true", in the order of the keys.
// A parameter is a scalar, or an object that holds one as "value".
func WithParameters(name string, parameters jsontree.Value) string {
	var pairs []string
	for key, value := range parameters.Members() {
		if value.Kind() == jsontree.Object {
			value = value.Get("value")
		}
		pairs = append(pairs, key.Text()+"="+value.Text())
	}
	slices.Sort(pairs)
	return words.Join(" ", name, strings.Join(pairs, " "))
}
