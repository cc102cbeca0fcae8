//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
)

// TestFiveShapesWithoutColour draws twelve synthetic weeks of each shape, all with the same 1% of noise.
func TestFiveShapesWithoutColour(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	table := "date,model,config,flat_ms,stepped_ms,creeping_ms,noisy_ms,spiked_ms\n"
	for night := range 84 {
		step, spike := 0.0, 0.0
		if night >= 50 {
			step = 18
		}
		if night == 30 {
			spike = 60
		}
		table += time.Date(2026, time.March, 23+night, 0, 0, 0, 0, time.UTC).Format(time.DateOnly) + ",shapes,all"
		for _, offset := range []float64{0, step, float64(night) / 5, 8 * random.NormFloat64(), spike} {
			table += fmt.Sprintf(",%.2f", 100+offset+random.NormFloat64())
		}
		table += "\n"
	}
	p := newProject(t)
	p.write("runs.csv", table)
	p.ok("init")
	p.ok("start")
	command := p.command(binary, "--as", "lead")
	command.Env = append(command.Env, "NO_COLOR=1")
	p.startOnTerminal(command, 80, 24).sees("? help").matches("shapes")
}

func TestAprilsTwelveNightsGiveEveryRowASparkline(t *testing.T) {
	t.Parallel()
	s := newProject(t).onTerminal(80, 200, april(t)...).sees("? help").types("*i").sees("▸All models", "12 NIGHTS")
	s.until("70 rows of six cells or more", func(screen string) bool {
		rows := 0
		for line := range strings.Lines(screen) {
			if !strings.HasPrefix(line, "─") && len(regexp.MustCompile(`[▁▄─▔▀]`).FindAllString(line, -1)) >= 6 {
				rows++
			}
		}
		return rows == 70
	})
}

func TestOneKeyTracksAndUntracks(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	s := p.onTerminal(120, 30, "--as", "@ana").sees("▸▼ latency_ms", "T track")
	s.types("T" + enter).sees("needs a link or a reason")
	s.types("a slow driver"+tab+"https://example.com/7"+enter).sees("Tracking 1 series", "▸◆ latency_ms", "1 known")
	contains(t, p.ok("track", "--list"), "a slow driver", "https://example.com/7", "@ana")
	s.types("T").sees("Stop tracking 1 known regression?").types(enter).sees("▸▼ latency_ms")
	lacks(t, p.ok("track", "--list"), "a slow driver")
	s.types("jT").sees("nothing to track")
	s.types("kTagain"+enter+"A").sees("kept the baseline of 1 row; 1 known regression", "3 of 4 decided")
}

func TestEveryCommandShowsALargeTimeInALargerUnit(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	table := "date,model,config,ns/op\n"
	for day := 1; day <= 20; day++ {
		table += fmt.Sprintf("2026-06-%02d,join,big,%d\n", day, 1_056_000_000+day/17*190_000_000)
	}
	p.write("runs.csv", table)
	p.write("b.json", `{"join": {"big": {"ns/op": 1056000000}}}`)
	p.write("plumbline.toml", "baselines = 'b.json'\nresults = 'runs.csv'\n")
	for _, command := range []string{"plan", "nightly", "triage", "variance"} {
		if shown := p.ok(command); !regexp.MustCompile(`\d s\b`).MatchString(shown) || strings.Contains(shown, "6G") {
			t.Errorf("%s shows:\n%s", command, shown)
		}
	}
	s := p.onTerminal(80, 24).sees("18% worse", "a keeps the baseline 1.056 s")
	s.types("t").sees("1.056 s", "1.246 s", "18% worse")
}
