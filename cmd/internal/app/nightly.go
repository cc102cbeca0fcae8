package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"plumbline/cmd/internal/print/prbody"
	"plumbline/data/match"
	"plumbline/data/paths"
	"plumbline/model"
	"plumbline/model/nightly"
	"plumbline/model/review"
	"plumbline/model/triage"
	"plumbline/model/words"
)

// Incidents says what has moved, and keeps track of the known regressions.
type Incidents struct {
	project  *Project
	planning Planning
	reviews  Reviews
}

// Judged is the outcome of Nightly.
type Judged struct {
	*nightly.Morning
	// Review holds the rows that were judged. It is not saved.
	Review *review.Review
	// Command judges the same build again, whatever has run since.
	Command string
}

// BugReport describes one of the findings for the project's issue tracker.
func (j Judged) BugReport(finding *triage.Incident) string {
	return prbody.FindingReport(finding, j.Review.Links, j.Command)
}

// Nightly judges the newest build, or the one that AsOf names, by the results alone. It writes nothing.
func (i Incidents) Nightly(ctx context.Context) (Judged, error) {
	request, err := i.project.flagsOnly()
	if err != nil {
		return Judged{}, err
	}
	request.EachSeriesAlone = true
	locations := request.BaselinePaths()
	if len(request.Baselines) == 0 {
		locations = slices.Concat(locations, request.Config.Roots(request.Config.LayoutMappings))
	}
	if len(locations) > 0 && !slices.ContainsFunc(locations, paths.Exists) {
		i.project.warnf("there are no baselines in %s, so every series is judged without", strings.Join(locations, ", "))
		settings := *request.Config
		settings.Baselines = nil
		settings.Layouts = nil
		request.Config = &settings
		request.Baselines = nil
	}
	return i.judgeMorning(ctx, request)
}

func (i Incidents) judgeMorning(ctx context.Context, request match.Request) (Judged, error) {
	scope := request.Scope
	request.AsOf = cmp.Or(i.project.AsOf, request.To.String())
	request.From, request.To = 0, 0
	request.FirstBuild, request.LastBuild = "", ""
	request.EverySeries = true
	if len(request.Results) > 0 || slices.ContainsFunc(request.Config.ResultPaths(), paths.Exists) {
		request.Models = nil // every model is read, and judged together
		request.CommonResultsOnly = true
	}
	all, err := i.planning.rowsFor(ctx, request)
	if err != nil {
		return Judged{}, err
	}
	part, err := all.Within(model.Scope{Models: scope.Models})
	if err != nil {
		return Judged{}, err
	}
	morning := nightly.Judge(all.Rows(), part, replayStart(all.Window.To, request.Weeks()))
	if morning.Build == nil {
		return Judged{}, errors.New("no result fits a baseline; check the warnings, --results and --baselines")
	}
	finder := newSuspectFinder(i.project.Repo, request.Config)
	for _, finding := range morning.Findings {
		finding.Suspects = finder.find(finding.Incident)
	}
	command := i.nightlyCommand(cmp.Or(morning.Build.ID, request.AsOf, morning.Name))
	return Judged{Morning: morning, Review: part, Command: command}, nil
}

func (i Incidents) nightlyCommand(build string) string {
	inputs := i.project.Inputs
	inputs.From = 0
	command := commandLine("nightly", inputs, model.Window{})
	if i.project.Repo != "" {
		command += " --repo " + words.ShellQuote(paths.Portable(i.project.Repo))
	}
	return command + " --build " + words.ShellQuote(build)
}

// replayStart is the first day of a month within the history. A start that moved with every
// morning would settle close calls differently from one morning to the next.
func replayStart(newest model.Date, historyWeeks int) model.Date {
	const fewestWeeks = 9 // or too little would be left
	if historyWeeks < fewestWeeks {
		return 0
	}
	dayBefore := (newest - model.Date(7*historyWeeks) - 1).Time()
	return model.DateOf(time.Date(dayBefore.Year(), dayBefore.Month()+1, 1, 0, 0, 0, 0, time.UTC))
}
