//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// writeLarge streams a file to disk, since a child's peak memory is never reported as less than its parent's.
func (p *project) writeLarge(name string, fill func(io.Writer)) {
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	file, err := os.Create(p.path(name))
	p.must(err)
	buffered := bufio.NewWriter(file)
	fill(buffered)
	p.must(buffered.Flush())
	p.must(file.Close())
}

func nightBefore(nights int) string { return quarterEnd.AddDate(0, 0, -nights).Format(time.DateOnly) }

// writeGoNights writes 60 synthetic files of 2,000 benchmarks with three values each, and returns their names.
func writeGoNights(p *project) (files []string) {
	noise := rand.New(rand.NewPCG(1, 2))
	for night := range 60 {
		name := "go/" + nightBefore(night) + ".txt"
		files = append(files, name)
		p.writeLarge(name, func(w io.Writer) {
			_, _ = fmt.Fprint(w, "goos: linux\ngoarch: amd64\npkg: example.com/p\ncpu: Example CPU\n")
			for i := range 2000 {
				const line = "BenchmarkCase%d/size=%d-8\t%8d\t%10.1f ns/op\t%8d B/op\t%8d allocs/op\n"
				_, _ = fmt.Fprintf(w, line, i/10, i%10, 1000, float64(100+i)*(1+noise.Float64()/50), 64+i, 1+i%9)
			}
			_, _ = fmt.Fprint(w, "PASS\nok  \texample.com/p\t1.0s\n")
		})
	}
	return files
}

// usage is what the runs of one command took.
type usage struct {
	wall, cpu timings
	peakMB    float64
}

func (u *usage) add(p *project, program string, arguments ...string) {
	command := p.command(program, arguments...)
	began := time.Now()
	p.must(command.Run())
	u.wall = append(u.wall, time.Since(began))
	u.cpu = append(u.cpu, command.ProcessState.UserTime()+command.ProcessState.SystemTime())
	u.peakMB = max(u.peakMB, peakMB(command))
}

func (u *usage) report(b *testing.B, name string) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(u.wall.median(), name+"-ms")
	b.ReportMetric(u.cpu.median(), name+"-cpu-ms")
	b.ReportMetric(u.peakMB, name+"-MB")
}

// Both programs summarise every value: without --from, variance would leave all but the last nights out.
func BenchmarkVarianceOfGo(b *testing.B) {
	benchstat, err := exec.LookPath("benchstat")
	if err != nil {
		b.Skip("benchstat is not on the PATH; `go install golang.org/x/perf/cmd/benchstat@latest` puts it there")
	}
	p := newProject(b)
	asOneColumn := append([]string{"-col", ""}, writeGoNights(p)...)
	var ours, theirs usage
	for b.Loop() {
		ours.add(p, binary, "variance", "--results", "go", "--from", nightBefore(59))
		theirs.add(p, benchstat, asOneColumn...)
	}
	ours.report(b, "variance")
	theirs.report(b, "benchstat")
	b.ReportMetric(ours.wall.median()/theirs.wall.median(), "variance/benchstat")
	b.ReportMetric(ours.cpu.median()/theirs.cpu.median(), "cpu-variance/benchstat")
}

// Each synthetic table has 840,000 values: two metrics of 5,000 configs on 84 nights.
func BenchmarkVarianceOfCSV(b *testing.B) {
	for _, form := range []struct{ name, header, lines string }{
		{"wide", "date,model,config,latency_ms,ttft_ms\n", "%s,%.2f,%.2f\n"},
		{"long", "date,model,config,metric,value\n", "%s,latency_ms,%.2f\n%[1]s,ttft_ms,%.2[3]f\n"},
	} {
		b.Run(form.name, func(b *testing.B) {
			p := newProject(b)
			noise := rand.New(rand.NewPCG(1, 2))
			p.writeLarge("runs.csv", func(w io.Writer) {
				_, _ = fmt.Fprint(w, form.header)
				for night := range 84 {
					day := nightBefore(night)
					for i := range 5000 {
						run := fmt.Sprintf("%s,model-%02d,config-%04d", day, i/100, i)
						_, _ = fmt.Fprintf(w, form.lines, run, 1000+20*noise.Float64(), 500+10*noise.Float64())
					}
				}
			})
			var ours usage
			for b.Loop() {
				ours.add(p, binary, "variance", "--results", "runs.csv", "--from", nightBefore(83))
			}
			ours.report(b, "variance")
		})
	}
}
