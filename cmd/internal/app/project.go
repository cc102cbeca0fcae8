// Package app holds the use cases, as a few small services. Each use case is written once and returns a typed
// outcome, which the commands and the screen only show.
package app

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"plumbline/data/config"
	"plumbline/data/git"
	"plumbline/data/match"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/words"
)

// Services are the use cases of one project.
type Services struct {
	Planning  Planning
	Reviews   Reviews
	Incidents Incidents
	Gate      Gate
	Bisector  Bisector
	Measuring Measuring
	Audits    Audits
	Recorder  Recorder
	Fetcher   Fetcher
	Sharing   Sharing
	Setup     Setup
	Warnings  Warnings
	Renames   Renames
}

// New wires the services. They read the project at each call, so it may be filled in afterwards.
func New(p *Project) Services {
	return Services{
		Planning{p}, Reviews{p}, Incidents{p}, Gate{p}, Bisector{p}, Measuring{p}, Audits{p},
		Recorder{p}, Fetcher{p}, Sharing{p}, Setup{p}, Warnings{p}, Renames{p},
	}
}

// Project is the files that the user's flags and configuration name.
type Project struct {
	Inputs    config.Inputs
	ReviewDir string // "" for the current review
	AsOf      string // the build or date after which results are not read; "" for none
	Strict    bool   // a skipped file is an error
	// TargetBranch is the one that CI says a pull request goes into; "" outside such a job.
	TargetBranch string
	Listener     Listener

	// Config is set by Load.
	Config *config.Config
}

// Listener hears what happens before a use case has its outcome, or fails.
type Listener interface {
	Warn(warnings ...model.Warning)
	// Reading is called before results are read, and the function that it returns afterwards.
	Reading(progress *results.Progress) (done func())
}

// Silence is a Listener for reading whose warnings nobody needs, or another command would repeat.
type Silence struct{}

// Warn implements Listener.
func (Silence) Warn(...model.Warning) {}

// Reading implements Listener.
func (Silence) Reading(*results.Progress) func() { return func() {} }

// Load reads the configuration, with the renames that the project has answered. It must come before any use case.
// If it fails, Config stays as it was, or else holds the defaults.
func (p *Project) Load() error {
	settings, err := config.Load(p.Inputs.Config)
	if err != nil {
		p.Config = cmp.Or(p.Config, &config.Config{Reviews: config.DefaultReviews})
		return err
	}
	p.Config = settings
	var warnings []model.Warning
	settings.Aliases.Renames, warnings = p.home().Renames()
	p.Listener.Warn(warnings...)
	return nil
}

// home is the configured folder of reviews, unless the review that is named lies in another project's.
func (p *Project) home() store.Home {
	if parent := filepath.Dir(p.ReviewDir); filepath.Base(parent) == config.DefaultReviews {
		return store.Home(parent)
	}
	return store.Home(p.Config.Reviews)
}

func (p *Project) known() *store.KnownFolder {
	known := p.home().Known()
	p.Listener.Warn(known.Damaged...)
	return known
}

// base finds the branch that the work here goes into.
func (p *Project) base() git.Base {
	if p.TargetBranch != "" {
		return git.In(".").Target(p.TargetBranch)
	}
	return git.In(".").Base(p.Config.Git.Branch)
}

func (p *Project) hasResults() bool {
	return len(p.Inputs.Results) > 0 || slices.ContainsFunc(p.Config.ResultPaths(), paths.Exists)
}

func (p *Project) request() match.Request {
	request := match.NewRequest(p.Config, p.Inputs)
	request.AsOf = p.AsOf
	return request
}

// overNamedReview is the project over the inputs of the review that --review names, if that exists.
func (p *Project) overNamedReview() (*Project, error) {
	if p.ReviewDir == "" || !store.Exists(p.ReviewDir) {
		return new(*p), nil
	}
	folder, _, err := store.Open(p.ReviewDir)
	if err != nil {
		return nil, err
	}
	return p.over(folder)
}

// over is the project with its flags over the inputs that a review remembers, its configuration among them.
func (p *Project) over(folder *store.Store) (*Project, error) {
	merged := *p
	merged.ReviewDir = folder.Dir
	merged.Inputs = p.inputsOver(folder.Origin.Inputs)
	err := merged.Load()
	if !merged.request().NamesBaselines() {
		merged.Inputs.Baselines = folder.Origin.Baselines
	}
	return &merged, err
}

// inputsOver is the flags over a review's, without a --repo of the review's that this machine lacks.
func (p *Project) inputsOver(remembered config.Inputs) config.Inputs {
	if p.Inputs.Repo == "" && remembered.Repo != "" && !paths.Exists(remembered.Repo) {
		p.warnf("the review's --repo is not here, so its builds may be in another order; give --repo again")
		remembered.Repo = ""
	}
	return p.Inputs.Over(remembered)
}

// checkWarnings passes on the warnings about the input, and refuses a skipped file if the project is strict.
func (p *Project) checkWarnings(header model.Header) error {
	p.Listener.Warn(header.Warnings...)
	if skipped := header.SkippedFiles(); p.Strict && skipped > 0 {
		return fmt.Errorf("%s skipped, and --strict makes that an error; mend or remove what the warnings name",
			words.Count(skipped, "file"))
	}
	return nil
}

// quiet is the same project, with nobody to hear its warnings.
func (p *Project) quiet() *Project {
	quiet := *p
	quiet.Listener = Silence{}
	return &quiet
}

// unscoped is the same project, without --model and --hardware.
func (p *Project) unscoped() *Project {
	whole := *p
	whole.Inputs.Scope = model.Scope{}
	return &whole
}

func (p *Project) warnf(format string, arguments ...any) {
	p.Listener.Warn(model.Warning{Message: fmt.Sprintf(format, arguments...), OfThisRun: true})
}
