package app

import (
	"cmp"
	"fmt"

	"plumbline/data/config"
	"plumbline/data/match"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/words"
)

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

// Load reads the configuration, and must come before any use case. If it fails, Config holds the defaults.
func (p *Project) Load() error {
	settings, err := p.loadConfig(p.Inputs.Config)
	p.Config = cmp.Or(settings, &config.Config{Reviews: config.DefaultReviews})
	return err
}

func (p *Project) settings() (*config.Config, error) { return p.Config, nil }

// request is the flags, over the inputs of the review that --review names, if it exists.
func (p *Project) request() (match.Request, error) {
	if p.ReviewDir == "" || !store.Exists(p.ReviewDir) {
		return p.flagsOnly()
	}
	folder, _, err := store.Open(p.ReviewDir)
	if err != nil {
		return match.Request{}, err
	}
	return p.requestOver(folder.Origin)
}

func (p *Project) flagsOnly() (match.Request, error) {
	settings, err := p.settings()
	request := match.Request{Config: settings, Inputs: p.Inputs, Progress: &results.Progress{}}
	request.AsOf = p.AsOf
	return request, err
}

// requestOver is the flags, over the inputs that a review remembers.
func (p *Project) requestOver(origin store.Origin) (match.Request, error) {
	inputs := p.inputsOver(origin.Inputs)
	settings, err := p.loadConfig(inputs.Config)
	if err != nil {
		return match.Request{}, err
	}
	if len(inputs.Baselines)+len(settings.Baselines)+len(settings.Layouts) == 0 {
		inputs.Baselines = origin.Baselines
	}
	return match.Request{Config: settings, Inputs: inputs, Progress: &results.Progress{}}, nil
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

func (p *Project) warnf(format string, arguments ...any) {
	p.Listener.Warn(model.Warning{Message: fmt.Sprintf(format, arguments...), OfThisRun: true})
}
