package main

import (
	"fmt"
	"strings"
	"testing"
)

// nightlyLines spells a long table's lines for one series, one value a night from Jun 1, in builds 101 and on.
func nightlyLines(model, config, metric string, values ...float64) string {
	var lines strings.Builder
	for i, value := range values {
		fmt.Fprintf(&lines, "2026-06-%02d,%d,%s,%s,%s,%v\n", i+1, 101+i, model, config, metric, value)
	}
	return lines.String()
}

const longHeader = "date,build,model,config,metric,value\n"

func steady(value float64) []float64 {
	return []float64{value, value, value, value, value, value, value, value}
}

const smallBaselines = `{
  "chat": {
    "short": {"latency_ms": 120.0, "tokens_per_s": 800},
    "long": {"latency_ms": 300}
  },
  "draw": {
    "short": {"latency_ms": 2000}
  }
}
`

// The small project's rows. All tighten, but for longLatency, which is a regression.
const (
	shortLatency = "baselines.json#/chat/short/latency_ms"
	shortTokens  = "baselines.json#/chat/short/tokens_per_s"
	longLatency  = "baselines.json#/chat/long/latency_ms"
	drawLatency  = "baselines.json#/draw/short/latency_ms"
)

// smallProject is two models with synthetic results, for tests that need no fixtures.
func smallProject(t testing.TB) *project {
	p := newProject(t)
	p.write("plumbline.toml", "baselines = [\"baselines.json\"]\nresults = [\"results\"]\n\n"+
		"[[model]]\nname = \"chat\"\nowners = [\"@ana\"]\n")
	p.write("baselines.json", smallBaselines)
	p.write("results/chat.csv", longHeader+
		nightlyLines("chat", "short", "latency_ms", steady(100)...)+
		nightlyLines("chat", "short", "tokens_per_s", steady(1000)...)+
		nightlyLines("chat", "short", "ttft_ms", steady(20)...)+
		nightlyLines("chat", "long", "latency_ms", steady(400)...))
	p.write("results/draw.csv", longHeader+nightlyLines("draw", "short", "latency_ms", steady(1000)...))
	return p
}

func startedSmall(t testing.TB) *project {
	p := smallProject(t)
	p.ok("start")
	return p
}

const smallReview = ".plumbline/2026-06-08"

func (p *project) decision(location string) string {
	p.Helper()
	if verb := p.json("status").row(p, location).Decision; verb != nil {
		return *verb
	}
	return "none"
}
