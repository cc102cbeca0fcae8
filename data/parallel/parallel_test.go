package parallel

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

func TestEachIndexIsWorkedOnOnce(t *testing.T) {
	calls := make([]int, 1000)
	byWorker := make([]int, Workers()) // unguarded, since one worker's calls never overlap
	err := For(t.Context(), len(calls), func(worker, index int) {
		calls[index]++
		byWorker[worker]++
	})
	if err != nil || slices.Min(calls) != 1 || slices.Max(calls) != 1 {
		t.Errorf("%v, with the calls %v by the workers %v", err, calls, byWorker)
	}
}

func TestCancellingStopsTheLoop(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var calls atomic.Int64
	err := For(ctx, 1_000_000, func(_, _ int) {
		calls.Add(1)
		cancel()
	})
	if !errors.Is(err, context.Canceled) || int(calls.Load()) > Workers() {
		t.Errorf("%v, after %d calls", err, calls.Load())
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.HasPrefix(cause, "broken\n") {
			t.Errorf("recovered %s", cause)
		}
	}()
	_ = For(t.Context(), 3, func(_, _ int) { panic("broken") })
}
