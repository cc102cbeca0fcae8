package tui

import (
	"strings"
	"testing"

	"plumbline/model/review"
	"plumbline/tui/shell/shelltest"
)

func watching(t *testing.T, r *review.Review) (*shelltest.Loop, *memory) {
	disk := diskWith(r)
	return shelltest.Drive(t, Watch(disk, "@chat")).Settle(), disk
}

func TestReadingAgainShowsItsProgressAndCanBeCancelled(t *testing.T) {
	for key, quits := range map[string]bool{"esc": false, "q": true, "ctrl+c": true} {
		loop, disk := watching(t, shelltest.SmallReview())
		disk.onRead = untilCancelled(loop.Shell, nil)
		stepUntil(typeAhead(loop, "r"), "10 of 40 files  esc cancels")
		frame := loop.Types(key).Shows("896 is open").Render()
		if loop.HasQuit != quits || strings.Contains(frame, "esc cancels") {
			t.Errorf("after %s, quit is %t, and the frame:\n%s", key, loop.HasQuit, frame)
		}
	}
}

func TestAnyKeysAtAnySizeWhileWatching(t *testing.T) {
	keys := shelltest.Keys("aoAKRwsutTTerjjjjkgGlhyYFIX!? enter enter esc esc esc tab tab tab down pgdown")
	quiet := shelltest.ReviewOf(shelltest.SmallReview().Rows()[0])
	for seed, r := range []*review.Review{shelltest.AwkwardReview(), shelltest.SmallReview(), quiet} {
		loop, _ := watching(t, r)
		pressAtRandom(t, loop, keys, uint64(seed), 300)
	}
}
