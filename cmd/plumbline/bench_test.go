//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"plumbline/data/safefile"
)

// The speed targets of docs/figures.md. Each is measured on the real binary, beside its reference, in one run.

type timings []time.Duration

func (t timings) percentile(pct int) float64 {
	return float64(slices.Sorted(slices.Values(t))[min(len(t)-1, len(t)*pct/100)]) / float64(time.Millisecond)
}

func (t timings) median() float64 { return t.percentile(50) }

// timed runs a command with its output discarded, and returns its peak memory in MB.
func timed(p *project, into *timings, program string, arguments ...string) float64 {
	command := p.command(program, arguments...)
	began := time.Now()
	p.must(command.Run())
	*into = append(*into, time.Since(began))
	peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak / 1e6
	}
	return peak * 1024 / 1e6
}

func BenchmarkPlan(b *testing.B) {
	one, ten, old := newProject(b), newProject(b), newProject(b)
	newQuarter(one, 1, quarterNights)
	newQuarter(ten, 10, quarterNights)
	newQuarter(old, 1, quarterNights).addNights(quarterNights+7, quarterNights+7+3*365)
	syscall.Sync()
	var planOne, planTen, planOld, catOne, catTen, jqOne, jqTen timings
	var memory float64
	each := func(program ...string) []string {
		return slices.Concat([]string{"nightly", "-type", "f", "-exec"}, program, []string{"{}", "+"})
	}
	_, noJQ := exec.LookPath("jq")
	for b.Loop() {
		timed(one, &planOne, binary, "plan")
		timed(one, &catOne, "find", each("cat")...)
		timed(old, &planOld, binary, "plan")
		memory = max(memory, timed(ten, &planTen, binary, "plan"))
		timed(ten, &catTen, "find", each("cat")...)
		if noJQ == nil {
			timed(one, &jqOne, "find", each("jq", "empty")...)
			timed(ten, &jqTen, "find", each("jq", "empty")...)
		}
	}
	b.ReportMetric(0, "ns/op")
	for name, t := range map[string]timings{
		"plan-5k": planOne, "plan-50k": planTen, "plan-5k+3years": planOld,
		"cat-5k": catOne, "cat-50k": catTen,
		"jq-5k": jqOne, "jq-50k": jqTen,
	} {
		if len(t) > 0 {
			b.ReportMetric(t.median(), name+"-ms")
		}
	}
	b.ReportMetric(planTen.median()/catTen.median(), "plan/cat")
	b.ReportMetric(planTen.median()/planOne.median(), "50k/5k")
	b.ReportMetric(memory, "peak-MB")
}

// awaitBytes waits for the program to send a text after an offset, without emulating a screen.
func awaitBytes(s *terminal, offset int, text string) {
	for {
		s.mutex.Lock()
		found := strings.Contains(string(s.raw[offset:]), text)
		s.mutex.Unlock()
		if found {
			return
		}
		select {
		case <-s.changed:
		case <-time.After(patience):
			s.Fatalf("waited for %q", text)
		}
	}
}

func unemulated(p *project, arguments ...string) *terminal {
	return p.startWith(nil, p.command(binary, arguments...), 160, 48)
}

func BenchmarkFirstFrame(b *testing.B) {
	p := newProject(b)
	newQuarter(p, 1, quarterNights)
	p.ok("start")
	syscall.Sync()
	var frame, version timings
	for b.Loop() {
		s := unemulated(p)
		awaitBytes(s, 0, " help")
		frame = append(frame, time.Since(s.began))
		s.types("q").ends(exitDone)

		s = unemulated(p, "--version")
		awaitBytes(s, 0, "plumbline")
		version = append(version, time.Since(s.began))
		s.ends(exitDone)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(frame.median(), "first-frame-ms")
	b.ReportMetric(version.median(), "version-on-silent-terminal-ms")
}

const largeReviewRows = 10_000

// onLargeReviews runs a benchmark on the screens of two synthetic reviews, each with every row listed.
func onLargeReviews(b *testing.B, benchmark func(*testing.B, *terminal)) {
	for _, models := range []int{100, 1} {
		b.Run(fmt.Sprint(models, "-models"), func(b *testing.B) {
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
			p.ok("init")
			p.ok("start")
			syscall.Sync()
			s := unemulated(p)
			awaitBytes(s, 0, " help")
			press(s, new(timings), "*", "All models")
			benchmark(b, s)
			b.ReportMetric(0, "ns/op")
		})
	}
}

// press times some keys until the frame that shows a text reaches the terminal.
func press(s *terminal, into *timings, keys, shows string) {
	// Off the beat of the renderer's clock, as a person's keys are.
	time.Sleep(20*time.Millisecond + time.Duration(len(*into)%9)*time.Millisecond)
	s.mutex.Lock()
	offset := len(s.raw)
	s.mutex.Unlock()
	began := time.Now()
	awaitBytes(s.types(keys), offset, shows)
	*into = append(*into, time.Since(began))
}

// BenchmarkKeyPress times `a`, saving included, with half of the rows decided.
// The references are `j`, which saves nothing, and a bare save of as many bytes.
func BenchmarkKeyPress(b *testing.B) {
	onLargeReviews(b, func(b *testing.B, s *terminal) {
		press(s, new(timings), "/ttft"+enter+"A0g", fmt.Sprint(largeReviewRows/2, "/", largeReviewRows, " decided"))
		var accept, move, disk timings
		decisions, _ := filepath.Glob(s.path(".plumbline/*/decisions/*"))
		reference := safefile.File{Path: s.path("reference"), Content: []byte(s.read(decisions[0]))}
		for b.Loop() {
			press(s, &accept, "a", "Accepted")
			press(s, &move, "j", "ttft_ms")
			press(s, new(timings), "k", "latency_ms")
			began := time.Now()
			s.must(safefile.Write(reference))
			disk = append(disk, time.Since(began))
		}
		b.ReportMetric(accept.median(), "accept-ms")
		b.ReportMetric(accept.percentile(95), "accept-p95-ms")
		b.ReportMetric(disk.median(), "bare-save-ms")
		b.ReportMetric(move.median(), "move-ms")
	})
}

// BenchmarkKeysOnEveryRow times the keys whose work grows with the review.
func BenchmarkKeysOnEveryRow(b *testing.B) {
	onLargeReviews(b, func(b *testing.B, s *terminal) {
		keys := []struct {
			name, key, shows string
			undo, undone     string
			timings
		}{
			{name: "filter", key: "/tt", shows: "5000 rows", undo: escape, undone: " help"},
			{name: "sort", key: "S", shows: "by change", undo: "SSS", undone: " decided"},
			{name: "triage", key: "t", shows: "Triage", undo: "q", undone: "CV%"},
			{name: "accept-all", key: "A", shows: "Accepted", undo: "u", undone: "Undone"},
			{name: "preview", key: "w", shows: "Diff", undo: "q", undone: "CV%"},
		}
		for b.Loop() {
			for i := range keys {
				key := &keys[i]
				press(s, &key.timings, key.key, key.shows)
				press(s, new(timings), key.undo, key.undone)
			}
		}
		for _, key := range keys {
			b.ReportMetric(key.median(), key.name+"-ms")
		}
	})
}
