// Package parallel spreads a loop over every core.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Workers is how many goroutines For uses.
func Workers() int { return runtime.GOMAXPROCS(0) }

// For calls work for each index below n, and stops early when ctx is done.
// No two calls with the same worker number run at once. A panic in work is raised
// again in the caller, whose deferred calls may have a terminal to restore.
func For(ctx context.Context, n int, work func(worker, index int)) error {
	var next atomic.Int64
	var panicked atomic.Pointer[string]
	var group sync.WaitGroup
	for worker := range min(n, Workers()) {
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panicked.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
				}
			}()
			for ctx.Err() == nil {
				index := int(next.Add(1)) - 1
				if index >= n {
					return
				}
				work(worker, index)
			}
		})
	}
	group.Wait()
	if report := panicked.Load(); report != nil {
		panic(*report)
	}
	return ctx.Err()
}
