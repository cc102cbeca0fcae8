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
type Incidents struct{ *Project }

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
	if j.oneBuild {
		j.Judgement = rows.JudgeLastBuild()
	} else {
		j.Judgement = rows.Judge()
	}
	return j
}

// Nightly judges the results as of the newest build, or the one that AsOf names. It writes nothing.
// Its outcome has every incident; ThisMorning picks those to tell of.
func (i Incidents) Nightly(ctx context.Context) (Judged, error) {
	judged, err := i.judgeNewest(ctx)
	if err == nil {
		i.attachCommits(judged)
	}
	return judged, err
}

func (i Incidents) attachCommits(judged Judged) {
	judged.Review.Commits = i.commitFinder().find(judged.Incidents)
	judged.AttachCommits(judged.Review.Header)
}

func (i Incidents) judgeNewest(ctx context.Context) (Judged, error) {
	request := i.request()
	request.AsOf = cmp.Or(i.AsOf, request.To.String())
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
	build := words.ShellQuote(cmp.Or(request.AsOf, judged.Morning.Last.ExactKey()))
	judged.Command = commandLine("nightly", request.Inputs, model.Window{}) + " --build " + build + " --finding"
	return judged, nil
}

// readSeries gives a row to every series of the models that are asked for, with a baseline or without.
func (p *Project) readSeries(ctx context.Context, request match.Request) (*review.Review, error) {
	locations := request.BaselinePaths()
	if len(request.Baselines) == 0 {
		locations = slices.Concat(locations, request.Config.Roots(request.Config.LayoutMappings))
	}
	if len(locations) > 0 && !slices.ContainsFunc(locations, paths.Exists) {
		places := strings.Join(locations, ", ")
		p.warnf("there are no baselines in %s, so every series is judged without", places)
		settings := *request.Config
		settings.Baselines = nil
		settings.Layouts = nil
		request.Config = &settings
		request.Baselines = nil
	}
	scope := model.Scope{Models: request.Models}
	if p.hasResults() {
		request.Models = nil // an incident has one id, whichever models are shown
		request.CommonResultsOnly = true
	}
	all, err := Planning{p}.everySeries(ctx, request)
	if err != nil {
		return nil, err
	}
	all.Culprits = p.home().Culprits()
	return all.Within(scope)
}

// Triage judges the review that is under way. It reads the results instead if there is none, if fresh is set,
// or if the flags name any evidence.
func (i Incidents) Triage(ctx context.Context, fresh bool) (Judged, error) {
	if !fresh && !i.Inputs.NamesEvidence() {
		o, err := Reviews(i).Open()
		if err == nil && (i.ReviewDir != "" || !o.IsPast() || !i.hasResults()) {
			return o.Judged(), nil
		}
		if err != nil && !errors.Is(err, ErrNoReview) {
			return Judged{}, err
		}
	}
	project, err := i.overNamedReview()
	if err != nil {
		return Judged{}, err
	}
	rows, err := project.readSeries(ctx, project.request())
	if err != nil {
		return Judged{}, err
	}
	judged := Judged{Command: commandLine("triage", project.Inputs, rows.Window) + " --incident"}.again(rows)
	Incidents{project}.attachCommits(judged)
	return judged, nil
}

// sources judges today's results and then the review, which is the order in which an incident is looked for.
// It fails only if there are neither.
func (i Incidents) sources(ctx context.Context) ([]Judged, error) {
	var sources []Judged
	project, err := i.overNamedReview()
	if err == nil {
		var today Judged
		if today, err = (Incidents{project}).judgeNewest(ctx); err == nil {
			sources = append(sources, today)
		}
	}
	if opened, openErr := (Reviews{i.quiet()}).Open(); openErr == nil && ctx.Err() == nil {
		return append(sources, opened.Judged()), nil
	}
	return sources, err
}

// find returns the incident of a name, and the first of the sources that has it.
func (i Incidents) find(ctx context.Context, name string) (Judged, *incident.Incident, error) {
	sources, err := i.sources(ctx)
	for _, judged := range sources {
		found, lacking := judged.Incident(name)
		if found != nil {
			return judged, found, nil
		}
		err = cmp.Or(err, lacking)
	}
	return Judged{}, nil, err
}

// Judged is the judge's answer on the review, with its decisions.
func (o *OpenReview) Judged() Judged { return o.toJudge().again(o.Review) }

func (o *OpenReview) toJudge() Judged {
	command := "plumbline triage --review " + words.ShellQuote(paths.Public(o.Dir())) + " --incident"
	return Judged{Review: o.Review, ReviewDir: o.Dir(), Command: command}
}

// ExportIncident saves an incident's bug report beside the review, and returns its path.
func (o *OpenReview) ExportIncident(ctx context.Context, i *incident.Incident) (path string, err error) {
	text := o.toJudge().BugReport(i)
	err = o.folder.Locked(ctx, func(*review.Review) error {
		path, err = o.folder.Export(reportName(i), []byte(text))
		return err
	})
	return path, err
}

func reportName(i *incident.Incident) string { return "incident-" + store.Slug(i.ID) + ".md" }
