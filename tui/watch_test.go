package tui

import (
	"context"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"

	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/tui/screen/screentest"
)

// results is a WatchBackend without a disk.
type results struct {
	*memory
	endless bool // reading ends only when it is cancelled
}

func (r *results) Read(ctx context.Context) (*review.Review, error) {
	if r.endless {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return r.review, nil
}

func (r *results) Judge() incident.Judgement { return r.review.Judge() }

func (r *results) BugReport(i *incident.Incident) string { return i.ID }

func watching(r *review.Review) (*eventLoop, *results) {
	backend := &results{memory: &memory{review: r}}
	now := func() string { return "now" }
	options := Options{Watch: &Watch{Backend: backend}, Review: r, Warnings: &memory{}, Now: now}
	loop := &eventLoop{app: newApp(options, lipgloss.NewRenderer(io.Discard)), disk: backend.memory}
	loop.clipboard = func(string) error { return nil }
	loop.progress = func() Progress { return Progress{Label: "Reading results", FilesDone: 10, FilesTotal: 40} }
	loop.send(ordinarySize)
	return loop, backend
}

func TestReadingAgainShowsItsProgressAndCanBeCancelled(t *testing.T) {
	for key, quits := range map[string]bool{"esc": false, "q": true, "ctrl+c": true} {
		loop, backend := watching(screentest.SmallReview())
		backend.endless = true
		loop.types("r")
		for range 3 { // the mark, the label, and a look at the progress
			loop.send(loop.pending())
		}
		if frame := loop.View(); !strings.Contains(frame, "10 of 40 files  esc cancels") {
			t.Fatalf("want the progress in:\n%s", frame)
		}
		loop.types(key).settle()
		frame := loop.View()
		if loop.hasQuit != quits || !strings.Contains(frame, "896 is open") || strings.Contains(frame, "esc cancels") {
			t.Errorf("after %s, quit is %t, and the frame:\n%s", key, loop.hasQuit, frame)
		}
	}
}

func TestAnyKeysAtAnySizeWhileWatching(t *testing.T) {
	keys := screentest.Keys("aoAKRwsutTTerjjjjkgGlhy!?q enter enter esc esc tab tab tab down pgdown")
	quiet := screentest.ReviewOf(screentest.SmallReview().Rows()[0])
	for seed, r := range []*review.Review{screentest.AwkwardReview(), screentest.SmallReview(), quiet} {
		random := rand.New(rand.NewPCG(uint64(seed), 3))
		loop, _ := watching(r)
		for step := range 300 {
			if step%4 == 0 {
				loop.send(anySize(random))
			}
			loop.send(keys[random.IntN(len(keys))])
			loop.settle()
			loop.quitting = false
			requireFit(t, loop.app)
		}
	}
}
