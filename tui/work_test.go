package tui

import (
	"errors"
	"strings"
	"testing"

	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/screen/screentest"
)

func TestKeysTypedDuringASaveWaitTheirTurn(t *testing.T) {
	loop := newEventLoop(screentest.SmallReview()).types("a a a ctrl+c")
	if loop.review.Tally().Decided != 0 {
		t.Fatal("a decision shows before it is saved")
	}
	loop.settle()
	if decided := loop.disk.review.Tally().Decided; decided != 3 || !loop.hasQuit {
		t.Errorf("%d rows are decided, and quit is %v; want 3, and then a quit", decided, loop.hasQuit)
	}
}

func TestAKeyTypedBeforeThePreviewWritesNothing(t *testing.T) {
	loop := newEventLoop(screentest.SmallReview()).types("a w enter").settle()
	loop.shows(t, "Diff:", "Nothing is written yet")
	if loop.disk.writes != 0 {
		t.Fatal("it wrote what was never shown")
	}
	loop.types("enter").settle().shows(t, "Wrote it.")
}

func TestAKeyTypedBeforeAChangeOnDiskIsShownWritesNothing(t *testing.T) {
	loop := newEventLoop(screentest.SmallReview()).types("w").settle()
	loop.disk.review = screentest.SmallReview()
	loop.queue(func() { loop.Reload(func() {}) })
	loop.types("enter").settle().shows(t, "Nothing is written yet")
}

func TestASlowWriteShowsAndIsNotAbandoned(t *testing.T) {
	loop := newEventLoop(screentest.SmallReview()).types("a w").settle()
	began, release := make(chan struct{}), make(chan struct{})
	loop.disk.onWrite = func() {
		close(began)
		<-release
	}
	loop.types("enter ctrl+c").step()
	loop.step()
	loop.shows(t, "Writing…")
	<-began

	go close(release)
	loop.work.close() // as Run does, after a signal
	if loop.disk.writes != 1 {
		t.Fatal("closing did not wait for the write")
	}
	if !loop.settle().hasQuit {
		t.Error("ctrl+c was lost")
	}
}

func TestAPromptThatCannotBeSavedKeepsWhatWasTyped(t *testing.T) {
	loop := newEventLoop(screentest.SmallReview())
	loop.disk.saveFault = errors.New("the disk is full")
	loop.types("o 101.5 enter").settle().shows(t, "Not saved: the disk is full.", "101.5", "0 of 4 decided")
	loop.disk.saveFault = nil
	loop.types("enter").settle().shows(t, "1 of 4 decided")
}

func TestWorkShowsMoreTheLongerItTakes(t *testing.T) {
	loop := newEventLoop(screentest.SmallReview())
	before := loop.View()
	if loop.types("a").View() != before {
		t.Errorf("a save that may be quick changed the frame:\n%s", loop.View())
	}
	loop.send(slowMsg{})
	if marked := loop.View(); marked == before || strings.Replace(marked, "\n⋯", "\n ", 1) != before {
		t.Errorf("want the same frame, but for a mark in the footer:\n%s", loop.View())
	}
	loop.send(slowMsg{})
	loop.shows(t, "Saving…")
	if loop.review.Tally().Decided != 0 {
		t.Error("a decision shows before it is saved")
	}
}

func TestWorkOnManyRowsIsNamedAtOnce(t *testing.T) {
	loop := newEventLoop(screentest.SmallReview())
	built := false
	build := func() (review.Patch, error) {
		built = true
		return loop.review.Decide(review.Accept, loop.review.Rows(), review.Note{By: "me"})
	}
	loop.queue(func() { loop.Commit(screen.Change{Build: build, Rows: manyRows}) })
	loop.send(nil)
	loop.shows(t, "Saving…")
	if built {
		t.Error("the patch was built on the event loop")
	}
	if decided := loop.settle().review.Tally().Decided; decided != 4 {
		t.Errorf("%d rows are decided, want 4", decided)
	}
}
