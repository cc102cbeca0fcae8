//go:build unix

package main

import (
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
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
	return peakMB(command)
}

func peakMB(command *exec.Cmd) float64 {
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

func BenchmarkNightly(b *testing.B) {
	p := newProject(b)
	newQuarter(p, 1, quarterNights)
	syscall.Sync()
	var plan, morning timings
	for b.Loop() {
		timed(p, &plan, binary, "plan")
		timed(p, &morning, binary, "nightly")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(plan.median(), "plan-ms")
	b.ReportMetric(morning.median(), "nightly-ms")
	b.ReportMetric(morning.median()/plan.median(), "nightly/plan")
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
