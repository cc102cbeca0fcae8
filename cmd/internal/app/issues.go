package app

import (
	"context"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"plumbline/cmd/internal/print/prbody"
	"plumbline/data/github"
	"plumbline/data/store"
	"plumbline/data/web"
	"plumbline/model/explain"
	"plumbline/model/incident"
)

// Posting asks for incidents' issues on GitHub.
type Posting struct {
	Env    web.Environment
	DryRun bool
}

// Act is what was done to an incident's issue.
type Act int

// The acts.
const (
	Filed Act = iota
	FoundFiled
	ToldWorse
	ToldCommit // that a bisection has found
	Closed
	ToldRecovered // in an issue that somebody had closed
)

// Post is one act or, after a dry run, what it would be.
type Post struct {
	Act      Act
	DryRun   bool
	Incident string
	// URL is the issue's; "" if it is still to be filed in Repository.
	Repository, URL string
	// Title is that of a new issue, and Text its body, or else the comment.
	Title, Text string
}

// The fields of the marks on an issue and on its comments. They are written as a query is, so any id is safe there.
const (
	incidentField  = "incident"
	shareField     = "share" // which models and hardware, if not all
	sizeField      = "size"
	recoveredField = "recovered"
	commitField    = "commit" // that was bisected
)

func fieldOf(mark, name string) string {
	fields, _ := url.ParseQuery(mark) // one that was edited has the fields that are left
	return fields.Get(name)
}

// poster keeps the issues of one judgement's incidents.
type poster struct {
	Posting
	hub    *github.Client
	judged Judged
	share  string
	issues map[*incident.Incident][]github.Issue
}

// newPoster finds the issues of some of the incidents.
func (i Incidents) newPoster(
	ctx context.Context, judged Judged, incidents []*incident.Incident, posting Posting,
) (*poster, error) {
	hub, err := github.Connect(ctx, posting.Env, ".")
	p := &poster{Posting: posting, hub: hub, judged: judged}
	if err != nil || len(incidents) == 0 {
		return p, err
	}
	if scope := i.Inputs.Scope; len(scope.Models) > 0 {
		p.share = store.Slug(strings.Join(append(judged.Review.ModelNames(), strings.ToLower(scope.Hardware)), " "))
	} else if scope.Hardware != "" {
		p.share = store.Slug(strings.ToLower(scope.Hardware))
	}
	const marginDays = 7 // for a first bad build that has moved since the issue was filed
	since := incidents[0].Previous.Day()
	for _, one := range incidents {
		since = min(since, one.Previous.Day())
	}
	p.issues, err = p.lookUp(ctx, (since - marginDays).Time())
	return p, err
}

// lookUp lists each incident's issues, the oldest first. A share's issue may also be that of the whole incident.
func (p *poster) lookUp(ctx context.Context, since time.Time) (map[*incident.Incident][]github.Issue, error) {
	byIncident := map[*incident.Incident][]github.Issue{}
	issues, err := p.hub.Issues(ctx, since)
	for _, issue := range issues {
		id, share := fieldOf(issue.Mark, incidentField), fieldOf(issue.Mark, shareField)
		if found := p.judged.Find(id); id != "" && found != nil && (share == p.share || share == "") {
			byIncident[found] = append(byIncident[found], issue)
		}
	}
	return byIncident, err
}

// Post files an issue for each confirmed incident that nobody has, and keeps those that were filed current.
// With only set, it leaves the others alone. Even with an error, it returns what it has done.
func (i Incidents) Post(ctx context.Context, judged Judged, only *incident.Incident, posting Posting) ([]Post, error) {
	incidents := judged.In(incident.New, incident.Open, incident.Tracked, incident.Recovered)
	incidents = slices.DeleteFunc(incidents, func(one *incident.Incident) bool { return only != nil && one != only })
	p, err := i.newPoster(ctx, judged, incidents, posting)
	if err != nil {
		return nil, err
	}
	var posts []Post
	for _, one := range incidents {
		if len(p.issues[one]) == 0 && (one.State == incident.New || one.State == incident.Open) {
			post, err := p.file(ctx, one)
			if err != nil {
				return posts, err
			}
			posts = append(posts, post)
		}
		for _, issue := range p.issues[one] {
			updates, err := p.update(ctx, one, issue)
			posts = append(posts, updates...)
			if err != nil {
				return posts, err
			}
		}
	}
	return posts, nil
}

func (p *poster) post(act Act, one *incident.Incident, issue github.Issue) Post {
	return Post{Act: act, DryRun: p.DryRun, Incident: one.ID, Repository: p.hub.Repository(), URL: issue.URL}
}

func sizeOf(one *incident.Incident) float64 { return math.Round(math.Abs(one.Size().Value)) }

func (p *poster) file(ctx context.Context, one *incident.Incident) (Post, error) {
	mark := url.Values{incidentField: {one.ID}, sizeField: {fmt.Sprint(sizeOf(one))}}
	if p.share != "" {
		mark.Set(shareField, p.share)
	}
	if found := one.Commits.Bisected(); found != nil {
		mark.Set(commitField, found.SHA)
	}
	post := p.post(Filed, one, github.Issue{})
	post.Title, post.Text = prbody.Issue(one, p.judged.Review.Links, p.judged.reproduce(one))
	if p.DryRun {
		return post, nil
	}
	issue, err := p.hub.FileIssue(ctx, mark.Encode(), post.Title, post.Text)
	if err != nil {
		return post, err
	}
	// Another run may have filed it since this one looked. Whichever was second gives way.
	recent, err := p.lookUp(ctx, time.Now().Add(-time.Hour))
	if rivals := recent[one]; len(rivals) > 0 && rivals[0].Number < issue.Number {
		return p.post(FoundFiled, one, rivals[0]), p.hub.CloseDuplicate(ctx, issue, rivals[0])
	}
	if err != nil {
		err = fmt.Errorf("the issue is %s, but %w", issue.URL, err)
	}
	post.URL = issue.URL
	return post, err
}

// update closes an issue before it comments. The comment then marks the work as done, so that an issue
// which somebody opens again stays open.
func (p *poster) update(ctx context.Context, one *incident.Incident, issue github.Issue) (posts []Post, err error) {
	hasRecovered := one.State == incident.Recovered
	if fieldOf(issue.Mark, shareField) != p.share || !hasRecovered && !issue.Open {
		return nil, nil
	}
	thread, err := p.hub.IssueThread(ctx, issue)
	if err != nil {
		return nil, err
	}
	tell := func(act Act, mark, text string) {
		if err != nil || thread.Find(mark) != nil {
			return
		}
		if act == Closed && !p.DryRun {
			err = p.hub.CloseIssue(ctx, issue)
		}
		if err == nil && !p.DryRun {
			_, err = thread.Keep(ctx, mark, text)
		}
		if err == nil {
			post := p.post(act, one, issue)
			post.Text = text
			posts = append(posts, post)
		}
	}
	links := p.judged.Review.Links
	if found := one.Commits.Bisected(); found != nil && !hasRecovered && fieldOf(issue.Mark, commitField) != found.SHA {
		text := fmt.Sprintf("**The commit is %s** (%s).", found.SHA, explain.CommitClue(*found))
		tell(ToldCommit, commitField+"="+found.SHA, text)
	}
	switch told := largestTold(issue, thread); {
	case hasRecovered && issue.Open:
		tell(Closed, recoveredField, prbody.Recovery(one, links))
	case hasRecovered:
		tell(ToldRecovered, recoveredField, prbody.Recovery(one, links))
	case hasGrown(told, sizeOf(one)):
		mark := fmt.Sprint(sizeField, "=", sizeOf(one))
		tell(ToldWorse, mark, prbody.Worsening(one, told, p.judged.Morning.Build, links))
	}
	return posts, err
}

// largestTold is the largest size that an issue or its comments have given, in percent.
func largestTold(issue github.Issue, thread *github.Thread) float64 {
	told, _ := strconv.ParseFloat(fieldOf(issue.Mark, sizeField), 64)
	for _, comment := range thread.Comments {
		size, _ := strconv.ParseFloat(fieldOf(comment.Mark, sizeField), 64)
		told = max(told, size)
	}
	return told
}

// hasGrown asks for a quarter more, and for 5 points, since a real level wanders.
func hasGrown(told, size float64) bool { return size-told >= max(5, told/4) }

// fileOnce returns the issue of an incident that somebody wants to track, and files it if there is none.
func (i Incidents) fileOnce(ctx context.Context, judged Judged, one *incident.Incident, posting Posting) (Post, error) {
	p, err := i.newPoster(ctx, judged, []*incident.Incident{one}, posting)
	if err != nil {
		return Post{}, err
	}
	if issues := p.issues[one]; len(issues) > 0 {
		return p.post(FoundFiled, one, issues[len(issues)-1]), nil
	}
	hasLink := func(known *incident.Known) bool { return known.Link != "" }
	if at := slices.IndexFunc(one.Known, hasLink); at >= 0 && one.State == incident.Tracked {
		const tracked = "incident %s is tracked already, in %s; to file it all the same, `plumbline untrack` it first"
		return Post{}, fmt.Errorf(tracked, one.ID, one.Known[at].Link)
	}
	return p.file(ctx, one)
}

// File files an incident's bug report, and tracks the incident with the issue's link.
func (i Incidents) File(ctx context.Context, name string, note TrackNote, posting Posting) (Post, []Tracked, error) {
	judged, found, err := Incidents{i.quiet()}.find(ctx, name)
	if err != nil {
		return Post{}, nil, err
	}
	if judged.ReviewDir == "" { // a review has frozen its own
		i.attachCommits(judged)
	}
	return i.fileAndTrack(ctx, judged, found, note, posting)
}

func (i Incidents) fileAndTrack(
	ctx context.Context, judged Judged, one *incident.Incident, note TrackNote, posting Posting,
) (Post, []Tracked, error) {
	regression, err := one.ToTrack()
	if err != nil {
		return Post{}, nil, err
	}
	post, err := i.fileOnce(ctx, judged, one, posting)
	if err != nil || posting.DryRun {
		return post, nil, err
	}
	note.Link = post.URL
	tracked, err := i.track(note, Tracked{Regression: regression, source: judged.Review})
	if err != nil {
		err = fmt.Errorf("the issue is %s, but the incident is not tracked yet: %w", post.URL, err)
	}
	return post, tracked, err
}
