//go:build unix

package main

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"plumbline/data/safefile"
)

var release = flag.String("release", "", "an earlier plumbline `binary`, which the benchmarks run by turns with this one")

// programs are those to measure, by the prefix of their metrics.
func programs() map[string]string {
	if *release == "" {
		return map[string]string{"": binary}
	}
	return map[string]string{"": binary, "release-": *release}
}

const largeReviewRows = 10_000

// largeReview opens a program's screen on a synthetic review, with every row listed.
func largeReview(b *testing.B, program string, models int) *terminal {
	p := newProject(b)
	var table strings.Builder
	table.WriteString("date,model,config,latency_ms,ttft_ms\n")
	for row := range largeReviewRows / 2 {
		for night := range quarterNights {
			day := quarterEnd.AddDate(0, 0, -night).Format(time.DateOnly)
			model := row * 2 * models / largeReviewRows
			latency, ttft := 1000+night*row%7, 500+night*row%3
			fmt.Fprintf(&table, "%s,model-%03d,config-%05d,%d,%d\n", day, model, row, latency, ttft)
		}
	}
	p.write("runs.csv", table.String())
	p.must(p.command(program, "init").Run())
	p.must(p.command(program, "start").Run())
	syscall.Sync()
	s := p.startWith(nil, p.command(program), 160, 48)
	awaitBytes(s, 0, " help")
	press(s, new(keyTimings), "*", "All models")
	return s
}

// onLargeReviews runs a benchmark with the rows in many models, and in one.
func onLargeReviews(b *testing.B, benchmark func(b *testing.B, screens map[string]*terminal)) {
	for _, models := range []int{100, 1} {
		b.Run(fmt.Sprint(models, "-models"), func(b *testing.B) {
			screens := map[string]*terminal{}
			for prefix, program := range programs() {
				screens[prefix] = largeReview(b, program, models)
			}
			benchmark(b, screens)
			b.ReportMetric(0, "ns/op")
		})
	}
}

// keyTimings are how long a key waited for its first frame, and for the one that shows its work done.
type keyTimings struct{ frame, done timings }

func press(s *terminal, into *keyTimings, keys, shows string) {
	// Off the beat of any clock in the program, as a person's keys are.
	time.Sleep(20*time.Millisecond + time.Duration(len(into.done)%9)*time.Millisecond)
	s.mutex.Lock()
	offset := len(s.raw)
	s.mutex.Unlock()
	began := time.Now()
	awaitBytes(s.types(keys), offset, "\x1b[")
	into.frame = append(into.frame, time.Since(began))
	awaitBytes(s, offset, shows)
	into.done = append(into.done, time.Since(began))
}

// step is a key in a round of keys. One without a name only puts things back, and is not reported.
type step struct{ name, keys, shows string }

// timeRounds presses the steps on each screen by turns, and then calls after.
func timeRounds(b *testing.B, screens map[string]*terminal, steps []step, after func()) {
	measured := map[string][]keyTimings{}
	for prefix := range screens {
		measured[prefix] = make([]keyTimings, len(steps))
	}
	for b.Loop() {
		for prefix, s := range screens {
			for i, step := range steps {
				press(s, &measured[prefix][i], step.keys, step.shows)
			}
		}
		after()
	}
	for prefix := range screens {
		for i, step := range steps {
			if times := measured[prefix][i]; step.name != "" {
				b.ReportMetric(times.frame.median(), prefix+step.name+"-frame-ms")
				b.ReportMetric(times.frame.percentile(95), prefix+step.name+"-frame-p95-ms")
				b.ReportMetric(times.done.median(), prefix+step.name+"-done-ms")
			}
		}
	}
}

// BenchmarkKeyPress times `a`, saving included, with half of the rows decided.
// The references are `j`, which saves nothing, and a bare save of as many bytes.
func BenchmarkKeyPress(b *testing.B) {
	onLargeReviews(b, func(b *testing.B, screens map[string]*terminal) {
		for _, s := range screens {
			press(s, new(keyTimings), "/ttft"+enter+"A", "Accepted")
			press(s, new(keyTimings), escape+"g", "latency_ms")
		}
		s := screens[""]
		decisions, _ := filepath.Glob(s.path(".plumbline/*/decisions/*"))
		reference := safefile.File{Path: s.path("reference"), Content: []byte(s.read(decisions[0]))}
		var disk timings
		steps := []step{{"accept", "a", "Accepted"}, {"move", "j", "_ms"}, {"", "k", "_ms"}}
		timeRounds(b, screens, steps, func() {
			began := time.Now()
			s.must(safefile.Write(reference))
			disk = append(disk, time.Since(began))
		})
		b.ReportMetric(disk.median(), "bare-save-ms")
	})
}

// BenchmarkKeysOnEveryRow times the keys whose work grows with the review. The preview is of every row, accepted.
func BenchmarkKeysOnEveryRow(b *testing.B) {
	onLargeReviews(b, func(b *testing.B, screens map[string]*terminal) {
		timeRounds(b, screens, []step{
			{"filter", "/tt", "5000 rows"}, {"", escape, " help"},
			{"sort", "O", "by change"}, {"", "OOOO", "10000 new"},
			{"triage", "t", "Triage"}, {"", "q", "CV%"},
			{"bulk", "B", "Decide the"}, {"", escape, " help"},
			{"accept-all", "A", "Accepted"},
			{"preview", "w", "Diff"}, {"body", tab, "Purpose"}, {"", "q", "CV%"},
			{"undo-all", "u", "Undone"},
		}, func() {})
	})
}
