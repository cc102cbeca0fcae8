//go:build linux || darwin

package tui

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"golang.org/x/sys/unix"

	"plumbline/model"
	"plumbline/tui/shell/shelltest"
)

// threadTime is the processor time that the calling thread has had, which a busy machine does not stretch.
func threadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // the clock exists on both systems
	return time.Duration(now.Nano())
}

// longest presses some keys, and returns the longest that one update and view held up the event loop.
// It leaves out the work that runs off the loop, while the screen says that it is under way.
func longest(l *shelltest.Loop, script string) (longest time.Duration) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	timed := func(message tea.Msg) {
		began := threadTime()
		l.Send(message).Render()
		longest = max(longest, threadTime()-began)
	}
	for _, key := range shelltest.Keys(script) {
		for timed(key); l.Pending != nil; {
			command := l.Pending
			l.Pending = nil
			timed(command())
		}
	}
	return longest
}

// BenchmarkKey times keys on 10,000 synthetic rows of one model, at 200×55. The reference is 100 rows.
func BenchmarkKey(b *testing.B) {
	small := shelltest.SmallReview()
	kinds := slices.Concat(small.Model("chat").Rows, small.Model("draw").Rows)
	for _, count := range []int{100, 10_000} {
		rows := make([]*model.Row, count)
		for i := range rows {
			rows[i] = new(*kinds[i%len(kinds)])
			rows[i].ID = model.RowID(fmt.Sprint(i))
			rows[i].Config = fmt.Sprint("case-", i)
		}
		loop, _ := reviewing(b, shelltest.ReviewOf(rows...))
		loop.Resize(200, 55)
		for _, keys := range []string{
			"j k", "a u", "A u", "vG r u g", "* *", "/case-1 esc", "OOOOO", "zz", "B esc", "o esc", "x esc", "s esc",
			"enter q", "m q", "t j tab q", "w tab q", "? q",
		} {
			b.Run(fmt.Sprintf("%d-rows/%q", count, keys), func(b *testing.B) {
				var times []time.Duration
				for b.Loop() {
					times = append(times, longest(loop, keys))
				}
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}
