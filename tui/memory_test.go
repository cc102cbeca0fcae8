package tui

import (
	"context"
	"errors"
	"strings"
	"testing"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/tui/bisection"
	"plumbline/tui/preview"
	"plumbline/tui/share"
	"plumbline/tui/shell"
	"plumbline/tui/shell/shelltest"
)

// memory is the backend of a review and of a morning, without a disk. It reaches no service; the tests of the real
// program drive the keys that would.
type memory struct {
	shelltest.Memory
	onRead  func(context.Context) error
	onSave  func()
	onWrite func()
	writes  int
	sends   int
}

func (m *memory) Open(ctx context.Context, _ bool) (Opening, error) {
	return Opening{Who: "@chat", WhoIsChosen: true}, m.Reload(ctx)
}

func (m *memory) Reload(ctx context.Context) error {
	if m.onRead != nil {
		return m.onRead(ctx)
	}
	return nil
}

func (m *memory) Save(ctx context.Context, patch review.Patch) error {
	if m.onSave != nil {
		m.onSave()
	}
	return m.Memory.Save(ctx, patch)
}

func (m *memory) Preview() (preview.Preview, error) {
	wide := strings.Repeat("長", 200)
	diff := "+++ b/" + wide + "\n@@ -0,0 +1 @@\n+" + wide
	return preview.Preview{Diff: diff, Body: []string{"## Purpose"}, Cautions: []string{wide}}, nil
}

func (m *memory) Write(context.Context, *review.Review) (preview.Written, error) {
	if m.onWrite != nil {
		m.onWrite()
	}
	m.writes++
	return preview.Written{Said: []string{"Wrote it."}, Commands: []string{"git add it", "gh pr create"}}, nil
}

func (m *memory) Bisect(context.Context, *incident.Incident) (bisection.Session, error) {
	return nil, errors.New("there are no commits")
}

func (m *memory) Export(context.Context, *incident.Incident) (string, error) {
	return "incident.md", nil
}
func (m *memory) Remember(string) error                                 { return nil }
func (m *memory) Settled() map[string]bool                              { return nil }
func (m *memory) Settle(model.Warning, bool) error                      { return m.SaveFault }
func (m *memory) Answered() model.Renames                               { return model.Renames{} }
func (m *memory) Answer(context.Context, model.Renames) (string, error) { return "", nil }
func (m *memory) Judge() incident.Judgement                             { return m.Saved.Judge() }
func (m *memory) BugReport(i *incident.Incident) string                 { return i.ID }
func (m *memory) Fetch(context.Context) (string, error)                 { return "", nil }

func (m *memory) Share(_ context.Context, request share.Request) (share.Outcome, error) {
	if request.DryRun {
		return share.Outcome{}, nil
	}
	m.sends++
	return share.Outcome{}, m.SaveFault
}

func (m *memory) FileIssue(context.Context, string, review.Note, bool) (string, error) {
	return "", nil
}

func diskWith(r *review.Review) *memory { return &memory{Memory: shelltest.Memory{Saved: r}} }

func reviewing(t testing.TB, r *review.Review) (*shelltest.Loop, *memory) {
	disk := diskWith(r)
	return shelltest.Drive(t, Review(disk, false)).Settle(), disk
}

// typeAhead presses keys without waiting for the work that they start.
func typeAhead(loop *shelltest.Loop, script string) *shelltest.Loop {
	for _, key := range shelltest.Keys(script) {
		loop.Send(key)
	}
	return loop
}

// untilCancelled is reading that has come a quarter of the way, and ends only with an outcome or when it is cancelled.
func untilCancelled(sh *shell.Shell, outcome <-chan error) func(context.Context) error {
	return func(ctx context.Context) error {
		sh.Report(shell.Progress{Label: "Reading results", Files: func() (int64, int64) { return 10, 40 }})
		select {
		case err := <-outcome:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// stepUntil lets the running work take its time, until a text shows.
func stepUntil(loop *shelltest.Loop, text string) *shelltest.Loop {
	const patience = 300 // steps of 100 ms
	for i := 0; i < patience && !strings.Contains(loop.Render(), text); i++ {
		loop.Step()
	}
	return loop.Shows(text)
}
