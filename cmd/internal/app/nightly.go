package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"plumbline/cmd/internal/print/prbody"
	"plumbline/data/match"
	"plumbline/data/paths"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Incidents says what has moved, and keeps track of the known regressions.
type Incidents struct {
	project  *Project
	planning Planning
	reviews  Reviews
}

// Judged is the judge's answer, with what it was given.
type Judged struct {
	incident.Judgement
	// Review holds the rows that were judged. It is not saved, unless ReviewDir is set.
	Review    *review.Review
	ReviewDir string
	// Command gives the same answer again, whatever has run since. It lacks only an incident's id.
	Command string

	oneBuild bool
}

// BugReport describes one of the incidents for the project's issue tracker.
func (j Judged) BugReport(i *incident.Incident) string {
	return prbody.BugReport(i, j.Review.Links, j.reproduce(i))
}

func (j Judged) reproduce(i *incident.Incident) string {
	return j.Command + " " + words.ShellQuote(i.ID) + " --format markdown"
}

// again judges other rows in the same way.
func (j Judged) again(rows *review.Review) Judged {
	j.Review = rows
	j.Judgement = rows.Judge()
	if j.oneBuild {
		j.Judgement = rows.JudgeLastBuild()
	}
	return j
}

// Nightly judges the results as of the newest build, or the one that AsOf names. It writes nothing.
// Its outcome has every incident; ThisMorning picks those to tell of.
func (i Incidents) Nightly(ctx context.Context) (Judged, error) {
	request, err := i.project.flagsOnly()
	if err != nil {
		return Judged{}, err
	}
	judged, err := i.judgeNewest(ctx, request)
	if err != nil {
		return Judged{}, err
	}
	judged.Review.Commits = newCommitFinder(request.Repo, request.Config).find(judged.Incidents)
	judged.AttachCommits(judged.Review.Header)
	return judged, nil
}

func (i Incidents) judgeNewest(ctx context.Context, request match.Request) (Judged, error) {
	request.AsOf = cmp.Or(i.project.AsOf, request.To.String())
	request.From, request.To = 0, 0
	request.FirstBuild, request.LastBuild = "", ""
	rows, err := i.readSeries(ctx, request)
	if err != nil {
		return Judged{}, err
	}
	var day model.Date
	isDay := day.UnmarshalText([]byte(request.AsOf)) == nil
	judged := Judged{oneBuild: request.AsOf != "" && !isDay}.again(rows)
	if judged.Morning.Build == nil {
		return Judged{}, errors.New("no result fits a baseline; check the warnings, --results and --baselines")
	}
	judged.Command = i.nightlyCommand(cmp.Or(request.AsOf, judged.Morning.Last.ExactKey()))
	return judged, nil
}

// readSeries gives a row to every series of the models that are asked for, with a baseline or without.
func (i Incidents) readSeries(ctx context.Context, request match.Request) (*review.Review, error) {
	locations := request.BaselinePaths()
	if len(request.Baselines) == 0 {
		locations = slices.Concat(locations, request.Config.Roots(request.Config.LayoutMappings))
	}
	if len(locations) > 0 && !slices.ContainsFunc(locations, paths.Exists) {
		places := strings.Join(locations, ", ")
		i.project.warnf("there are no baselines in %s, so every series is judged without", places)
		settings := *request.Config
		settings.Baselines = nil
		settings.Layouts = nil
		request.Config = &settings
		request.Baselines = nil
	}
	scope := model.Scope{Models: request.Models}
	request.EverySeries = true
	if len(request.Results) > 0 || slices.ContainsFunc(request.Config.ResultPaths(), paths.Exists) {
		request.Models = nil // an incident has one id, whichever models are shown
		request.CommonResultsOnly = true
	}
	all, err := i.planning.rowsFor(ctx, request)
	if err == nil {
		err = i.planning.reachBack(ctx, request, all)
	}
	if err != nil {
		return nil, err
	}
	all.Culprits = store.Culprits(reviewsFolder(request.Config, i.project.ReviewDir))
	return all.Within(scope)
}

func (i Incidents) nightlyCommand(build string) string {
	inputs := i.project.Inputs
	inputs.From = 0
	command := commandLine("nightly", inputs, model.Window{})
	return command + " --build " + words.ShellQuote(build) + " --finding"
}

// addEverySeries gives a review that is about to be frozen all that a morning judges, so that the two agree.
func (p Planning) addEverySeries(ctx context.Context, request match.Request, plan *review.Review, dir string) error {
	quiet := p.lenient(dir)
	every, err := quiet.rowsFor(ctx, request)
	if err == nil {
		err = quiet.reachBack(ctx, request, every)
	}
	if err == nil {
		plan.TakeEverySeries(every)
	}
	return err
}

// lenient plans for the review in a folder, without repeating the warnings of a plan that was just made.
func (p Planning) lenient(reviewDir string) Planning {
	quiet := p.project.quiet()
	quiet.Strict, quiet.ReviewDir = false, reviewDir
	return Planning{project: quiet}
}

// reachBack reads the results before the history too, if a step among them may be why a row misses its baseline or
// its reference. A history whose length was given, or that only trials are compared with, stays as it is.
func (p Planning) reachBack(ctx context.Context, request match.Request, plan *review.Review) error {
	if request.HistoryWeeks != nil || len(request.Trials) > 0 || !plan.NeedsOlderResults() {
		return nil
	}
	request.HistoryWeeks = new(0)
	whole, err := p.lenient(p.project.ReviewDir).rowsFor(ctx, request)
	if err == nil {
		plan.TakeOlderSteps(whole)
	}
	return ctx.Err() // old results that cannot be read take nothing from today's answer
}
