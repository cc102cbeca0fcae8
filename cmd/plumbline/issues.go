package main

import (
	"cmp"
	"strings"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/print/cli"
	"plumbline/cmd/internal/print/message"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// post keeps a morning's issues. Only a table is followed by what it did: other formats are read by programs,
// or rendered, so that goes to stderr.
func (a *application) post(judged app.Judged, only *incident.Incident, dryRun bool) error {
	posts, err := a.services.Incidents.Post(a.ctx, judged, only, app.Posting{Env: environment(a.tell), DryRun: dryRun})
	var text []string
	for _, post := range posts {
		text = append(text, words.Clean(message.Posted(post)))
		if dryRun {
			text = append(text, "\n"+post.Text)
		}
	}
	if len(posts) == 0 && err == nil {
		text = []string{"No issue needs filing or updating."}
	}
	switch {
	case len(text) == 0:
	case a.out.Format == cli.Table:
		return cmp.Or(err, a.print("\n"+strings.Join(text, "\n")+"\n"))
	default:
		a.tell(strings.Join(text, "\n"))
	}
	return err
}

func (a *application) fileIssues(names []string, note app.TrackNote, dryRun bool) error {
	posting := app.Posting{Env: environment(a.tell), DryRun: dryRun}
	var lines, texts []string
	for _, name := range names {
		post, tracked, err := a.services.Incidents.File(a.ctx, name, note, posting)
		if err != nil {
			if len(lines) > 0 {
				_ = a.say(lines...) // the error matters more
			}
			return err
		}
		lines = append(append(lines, message.Posted(post)), message.Tracked(tracked)...)
		if dryRun {
			texts = append(texts, post.Text)
		}
	}
	return a.print(a.out.Said(lines, texts...))
}
