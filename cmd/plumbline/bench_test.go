//go:build unix

package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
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

// timed runs a command with its output discarded.
func timed(p *project, into *timings, program string, arguments ...string) {
	command := p.command(program, arguments...)
	began := time.Now()
	p.must(command.Run())
	*into = append(*into, time.Since(began))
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
	large := map[string]*usage{}
	each := func(program ...string) []string {
		return slices.Concat([]string{"nightly", "-type", "f", "-exec"}, program, []string{"{}", "+"})
	}
	_, noJQ := exec.LookPath("jq")
	for b.Loop() {
		timed(one, &planOne, binary, "plan")
		timed(one, &catOne, "find", each("cat")...)
		timed(old, &planOld, binary, "plan")
		timed(ten, &planTen, binary, "plan")
		runByTurns(ten, large, "plan")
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
	reportByTurns(b, large, "50k")
}

func BenchmarkNightly(b *testing.B) {
	p := newProject(b)
	newQuarter(p, 1, quarterNights)
	syscall.Sync()
	plan, morning := map[string]*usage{}, map[string]*usage{}
	for b.Loop() {
		runByTurns(p, plan, "plan")
		runByTurns(p, morning, "nightly")
	}
	reportByTurns(b, plan, "plan")
	reportByTurns(b, morning, "nightly")
	b.ReportMetric(morning[""].wall.median()/plan[""].wall.median(), "nightly/plan")
}

// BenchmarkOlderResults has a year of results before the history. Since some of the quarter's baselines were never met,
// nightly reads them too, unless it is given the history's length.
func BenchmarkOlderResults(b *testing.B) {
	p := newProject(b)
	newQuarter(p, 1, quarterNights+365)
	syscall.Sync()
	whole, bounded := map[string]*usage{}, map[string]*usage{}
	for b.Loop() {
		runByTurns(p, whole, "nightly")
		runByTurns(p, bounded, "nightly", "--history-weeks", "12")
	}
	reportByTurns(b, whole, "whole")
	reportByTurns(b, bounded, "bounded")
}

// BenchmarkUnmatchedConfigs plans a project in which every config has been renamed.
func BenchmarkUnmatchedConfigs(b *testing.B) {
	renamed := func(configs int) *project {
		p := newProject(b)
		var numbers []string
		table := []string{"date,model,config,latency_ms"}
		for c := range configs {
			numbers = append(numbers, fmt.Sprintf(`"c%d": {"latency_ms": 41}`, c))
			for night := range 8 {
				table = append(table, fmt.Sprintf("%s,m,conf_%d,40", nightBefore(night), c))
			}
		}
		p.write("b.json", `{"m": {`+strings.Join(numbers, ",")+"}}")
		p.write("r.csv", strings.Join(table, "\n"))
		return p
	}
	few, many := renamed(1000), renamed(10_000)
	var ofFew, ofMany usage
	for b.Loop() {
		ofFew.add(few, binary, "plan", "--baselines", "b.json", "--results", "r.csv")
		ofMany.add(many, binary, "plan", "--baselines", "b.json", "--results", "r.csv")
	}
	ofFew.report(b, "1k")
	ofMany.report(b, "10k")
	b.ReportMetric(ofMany.cpu.median()/ofFew.cpu.median(), "10k/1k-cpu")
}

// BenchmarkGate judges a night's files as a pull request's.
func BenchmarkGate(b *testing.B) {
	p := newProject(b)
	newQuarter(p, 1, quarterNights)
	p.must(os.Rename(p.path("nightly/90000"), p.path("pr")))
	syscall.Sync()
	morning, gate := map[string]*usage{"": {}}, map[string]*usage{"": {}}
	for b.Loop() {
		morning[""].add(p, binary, "nightly")
		gate[""].add(p, binary, "gate", "pr")
	}
	reportByTurns(b, morning, "nightly")
	reportByTurns(b, gate, "gate")
	b.ReportMetric(gate[""].cpu.median()/morning[""].cpu.median(), "gate/nightly")
}

// runByTurns runs a command with each of the programs.
func runByTurns(p *project, into map[string]*usage, arguments ...string) {
	for prefix, program := range programs() {
		into[prefix] = cmp.Or(into[prefix], &usage{})
		into[prefix].add(p, program, arguments...)
	}
}

func reportByTurns(b *testing.B, usages map[string]*usage, name string) {
	for prefix, own := range usages {
		own.report(b, prefix+name)
	}
}

var release = flag.String("release", "", "an earlier plumbline `binary`, which benchmarks run by turns with this one")

// programs are those to measure, by the prefix of their metrics.
func programs() map[string]string {
	if *release == "" {
		return map[string]string{"": binary}
	}
	return map[string]string{"": binary, "release-": *release}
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

// BenchmarkTrackedRows tracks every row of a project by itself, twice, and then reads what it tracked.
func BenchmarkTrackedRows(b *testing.B) {
	var cpu [2]float64
	for n, rows := range []int{300, 3000} {
		p := newProject(b)
		var numbers, names []string
		table := []string{"date,model,config,latency_ms"}
		for c := range rows {
			numbers = append(numbers, fmt.Sprintf(`"c%d": {"latency_ms": 41}`, c))
			names = append(names, fmt.Sprintf("b.json#/m/c%d/latency_ms", c))
			for night := range 30 {
				level := 60 - 20*min(night/5, 1)
				table = append(table, fmt.Sprintf("%s,m,c%d,%d.%d", nightBefore(night), c, level, (night+c)%3))
			}
		}
		p.write("b.json", `{"m": {`+strings.Join(numbers, ",")+"}}")
		p.write("r.csv", strings.Join(table, "\n"))
		p.write("plumbline.toml", "baselines = [\"b.json\"]\nresults = [\"r.csv\"]\n")
		for name, arguments := range map[string][]string{"list": {"track", "--list"}, "nightly": {"nightly"}} {
			var tracking, reading usage
			tracking.add(p, binary, slices.Concat([]string{"track", "--reason", name}, names)...)
			reading.add(p, binary, arguments...)
			cpu[n] += tracking.cpu.median() + reading.cpu.median()
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(cpu[1], "3k-cpu-ms")
	b.ReportMetric(cpu[1]/cpu[0], "3k/300-cpu")
}
