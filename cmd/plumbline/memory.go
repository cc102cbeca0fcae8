package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// budget is how many bytes a command may fill before it collects any garbage, and its GOGC once it needs more.
type budget struct {
	bytes     int64
	gcPercent int
}

// budgets are those of the commands that read a long history and then end: they make much garbage, and keep little.
var budgets = map[string]budget{
	"plan":     {96 << 20, 100},
	"nightly":  {96 << 20, 100},
	"gate":     {96 << 20, 100},
	"variance": {27 << 20, 50},
}

// tuneCollector gives the garbage collector a command's budget, if it has one. GOGC and GOMEMLIMIT still win.
func tuneCollector(command string) {
	if own, has := budgets[command]; has && os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1)
		debug.SetMemoryLimit(own.bytes)
		own.watch()
	}
}

// watch runs after each collection. It lifts the budget once that would leave too little room for garbage.
func (b budget) watch() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if int64(live[0].Value.Uint64()) < b.bytes*2/3 {
		runtime.AddCleanup(new(string), budget.watch, b)
		return
	}
	debug.SetGCPercent(b.gcPercent)
	debug.SetMemoryLimit(math.MaxInt64)
}
