package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// memoryBudget is what a command that reads a history may fill before it collects any garbage.
const memoryBudget = 96 << 20

// tuneCollector suits the garbage collector to a command that reads a long history and then ends: that makes much
// garbage, and keeps little. GOGC and GOMEMLIMIT still win.
func tuneCollector(command string) {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	switch command {
	case "variance":
		debug.SetGCPercent(50)
	case "plan", "nightly", "gate":
		debug.SetGCPercent(-1)
		debug.SetMemoryLimit(memoryBudget)
		watchBudget(struct{}{})
	}
}

// watchBudget runs after each collection. It lifts the budget once that would leave too little room for garbage.
func watchBudget(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if live[0].Value.Uint64() < memoryBudget*2/3 {
		runtime.AddCleanup(new(string), watchBudget, struct{}{})
		return
	}
	debug.SetGCPercent(100)
	debug.SetMemoryLimit(math.MaxInt64)
}
