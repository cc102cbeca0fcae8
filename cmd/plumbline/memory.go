package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector suits the garbage collector to a command that reads a long history and then ends: that makes much
// garbage, and keeps little. GOGC and GOMEMLIMIT still win.
func tuneCollector(command string) {
	const growthPct, firstCollectionAt = 40, 70 << 20
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	switch command {
	case "variance":
		debug.SetGCPercent(60)
	case "plan", "nightly":
		// Most projects are read before the first collection. A cleanup runs just after that.
		debug.SetGCPercent(-1)
		debug.SetMemoryLimit(firstCollectionAt)
		runtime.AddCleanup(new(string), func(pct int) {
			debug.SetGCPercent(pct)
			debug.SetMemoryLimit(math.MaxInt64)
		}, growthPct)
	}
}
