package triage

import (
	"context"
	"errors"
	"strings"

	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Online is the part of the backend that reaches CI and GitHub. Each method says in a sentence what it did.
type Online interface {
	// Fetch may have filed some builds even with an error.
	Fetch(ctx context.Context) (said string, err error)
	// FileIssue files an incident's bug report, unless it has an issue, and tracks it with the link.
	FileIssue(ctx context.Context, id string, note review.Note, dryRun bool) (said string, err error)
}

func (s *watchScreen) onlineKeys() []widget.Binding {
	return []widget.Binding{
		{Keys: "F", Hint: "fetch", Help: "fetch new builds from CI, and read them; esc cancels", Action: s.fetch},
		{Keys: "I", Hint: "issue", Help: "file the incident's issue on GitHub, and track it", Action: s.promptIssue},
	}
}

// online does slow work that esc stops, and passes on what came of it.
func (s *watchScreen) online(work func(context.Context) (string, error), then func(said string, err error)) {
	ctx, cancel := context.WithCancel(context.Background())
	var said string
	s.host.Start(screen.Work{
		Label:      "Working",
		Cancel:     cancel,
		MustBeSeen: true,
		Run: func() (err error) {
			defer cancel()
			said, err = work(ctx)
			return err
		},
		Done: func(err error) {
			if errors.Is(err, context.Canceled) {
				s.host.Say(widget.Caution, "Stopped. Nothing is lost, and it is safe to do this again.")
				return
			}
			then(said, err)
		},
	})
}

// readAndSay shows the morning anew, under a message on the work that may have changed it.
func (s *watchScreen) readAndSay(said string, err error) {
	s.read(func() {
		if err == nil {
			s.host.Say(widget.Plain, said)
			return
		}
		s.host.Say(widget.Bad, words.Join(" ", strings.Join(strings.Fields(widget.Sentence(err)), " "), said))
	})
}

func (s *watchScreen) fetch() { s.online(s.reader.Fetch, s.readAndSay) }

// promptIssue says what would be filed, and files it once that is confirmed.
func (s *watchScreen) promptIssue() {
	chosen := s.incident()
	if chosen == nil {
		s.host.Say(widget.Faint, "Choose an incident.")
		return
	}
	file := func(dryRun bool) func(context.Context) (string, error) {
		note := s.host.Note("", "")
		return func(ctx context.Context) (string, error) { return s.reader.FileIssue(ctx, chosen.ID, note, dryRun) }
	}
	s.online(file(true), func(planned string, err error) {
		if err != nil {
			screen.Fail(s.host, err)
			return
		}
		intro := []string{planned, "The body is the bug report that Y copies. The incident is tracked with the link."}
		s.host.Ask(&widget.Form{
			Title: "An issue for " + chosen.ID,
			Intro: intro,
			Submit: func() error {
				s.online(file(false), s.readAndSay)
				return nil
			},
			MustBeSeen: true,
		})
	})
}
