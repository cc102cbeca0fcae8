package tui

import (
	"errors"
	"strings"
	"testing"

	"plumbline/model/review"
	"plumbline/tui/shell"
	"plumbline/tui/shell/shelltest"
)

func TestKeysTypedDuringASaveWaitTheirTurn(t *testing.T) {
	loop, disk := reviewing(t, shelltest.SmallReview())
	if typeAhead(loop, "a a a ctrl+c").Review.Tally().Decided != 0 {
		t.Fatal("a decision shows before it is saved")
	}
	loop.Settle()
	if decided := disk.Saved.Tally().Decided; decided != 3 || !loop.HasQuit {
		t.Errorf("%d rows are decided, and quit is %v; want 3, and then a quit", decided, loop.HasQuit)
	}
}

func TestAKeyTypedBeforeThePreviewWritesNothing(t *testing.T) {
	loop, disk := reviewing(t, shelltest.SmallReview())
	typeAhead(loop, "a w enter").Settle().Shows("Diff:", "Nothing is written yet")
	if disk.writes != 0 {
		t.Fatal("it wrote what was never shown")
	}
	loop.Types("enter").Shows("Wrote it.")
}

func TestAKeyTypedBeforeAChangeOnDiskIsShownWritesNothing(t *testing.T) {
	loop, disk := reviewing(t, shelltest.SmallReview())
	loop.Types("w")
	disk.Saved = shelltest.SmallReview()
	loop.Poll()
	loop.Types("enter").Shows("Nothing is written yet")
}

func TestASlowWriteShowsAndIsNotAbandoned(t *testing.T) {
	loop, disk := reviewing(t, shelltest.SmallReview())
	release := make(chan struct{})
	disk.onWrite = func() { <-release }
	typeAhead(loop.Types("a w"), "enter ctrl+c").Step().Step().Shows("Writing…")

	go close(release)
	loop.Close() // as Run does, after a signal
	if disk.writes != 1 {
		t.Fatal("closing did not wait for the write")
	}
	if !loop.Settle().HasQuit {
		t.Error("ctrl+c was lost")
	}
}

func TestAPromptThatCannotBeSavedKeepsWhatWasTyped(t *testing.T) {
	loop, disk := reviewing(t, shelltest.SmallReview())
	disk.SaveFault = errors.New("the disk is full")
	loop.Types("o 101.5 enter").Shows("Not saved: the disk is full.", "101.5", "0 of 4 decided")
	disk.SaveFault = nil
	loop.Types("enter").Shows("1 of 4 decided")
}

func TestWorkShowsMoreTheLongerItTakes(t *testing.T) {
	loop, disk := reviewing(t, shelltest.SmallReview())
	disk.onSave = func() { <-t.Context().Done() }
	before := loop.Render()
	if typeAhead(loop, "a").Render() != before {
		t.Errorf("a save that may be quick changed the frame:\n%s", loop.Render())
	}
	if marked := loop.Step().Render(); marked == before || strings.Replace(marked, "\n⋯", "\n ", 1) != before {
		t.Errorf("want the same frame, but for a mark in the footer:\n%s", marked)
	}
	loop.Step().Shows("Saving…", "0 of 4 decided")
}

func TestWorkOnManyRowsIsNamedAtOnce(t *testing.T) {
	loop, _ := reviewing(t, shelltest.SmallReview())
	shown := make(chan struct{})
	loop.Commit(shell.Change{Rows: 1000, Patch: func(r *review.Review) (review.Patch, error) {
		<-shown // on the event loop, this would never end
		return r.Decide(review.Accept, r.Rows(), review.Note{By: "me"})
	}})
	loop.Send(nil).Shows("Saving…")
	close(shown)
	loop.Settle().Shows("4 of 4 decided")
}

func TestKeysTypedDuringASendThatFailsNeitherRepeatNorHideIt(t *testing.T) {
	loop, disk := reviewing(t, shelltest.SmallReview())
	disk.SaveFault = errors.New("the push was refused")
	typeAhead(loop.Types("w P"), "enter enter j").Settle().Shows("The push was refused.", "Update it")
	if disk.sends != 1 {
		t.Errorf("it sent %d times, want once", disk.sends)
	}
}
