// Package results finds result files, recognises each by its content, and reads its runs.
package results

import (
	"plumbline/data/vllm"
	"plumbline/model"
	"plumbline/model/words"
)

// Result is a run, with what it says it measured.
type Result struct {
	model.Run
	Subject *Subject
	Unit    string // of the one value of a Sparse run, where the file gives it

	stated *origin // nil if the file says nothing
	dated  bool
	folder *folder
}

// origin is the build, commit and link that a file itself gives.
type origin struct{ build, commit, url string }

func newOrigin(build, commit, url string) *origin {
	if build == "" && commit == "" && url == "" {
		return nil
	}
	return &origin{build, commit, url}
}

func (r *Result) origin() origin {
	if r.stated == nil {
		return origin{}
	}
	return *r.stated
}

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
}

// RunIdentity is a format's own description of what ran. Only that format's matcher looks inside.
type RunIdentity interface {
	FormatName() string
}

// Key is the config's key in a plain baseline file, as "ramp / vllm / cold".
func (s *Subject) Key() string { return s.KeyFor(s.Config) }

// KeyFor is Key with another spelling of the config.
func (s *Subject) KeyFor(config string) string {
	return words.Join(" / ", config, s.Engine, s.Profile, words.If(s.Cold, "cold"))
}

// ImpliedHardware is the hardware that the run's format leaves unsaid, if it has one.
func (s *Subject) ImpliedHardware() string { return words.If(s.Identity != nil, vllm.DefaultHardware) }
