package app

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"plumbline/model/review"
)

// newLargeFile starts a review of one file, whose one model has many configs.
func newLargeFile(b *testing.B, rows int) *scratch {
	s := newScratch(b)
	configs := make([]string, rows)
	var table strings.Builder
	table.WriteString("date,model,config,latency_ms\n")
	for row := range rows {
		configs[row] = fmt.Sprintf(`"c%d": {"latency_ms": 50}`, row)
		for day := 1; day <= 6; day++ {
			fmt.Fprintf(&table, "2026-06-%02d,chat,c%d,40\n", day, row)
		}
	}
	s.write("base/b.json", `{"chat": {`+strings.Join(configs, ",\n")+"}}")
	s.write("runs/6.csv", table.String())
	s.start()
	return s
}

func removeAll(r *review.Review) (all review.Patch, err error) {
	for _, row := range r.Rows() {
		one, err := r.Remove(row, because)
		if err != nil {
			return all, err
		}
		all.Decisions = append(all.Decisions, one.Decisions...)
	}
	return all, nil
}

// BenchmarkApply opens and applies a review that changes every number, then removes each, and then adds each again.
func BenchmarkApply(b *testing.B) {
	resetAll := func(r *review.Review) (review.Patch, error) { return r.Reset(r.Rows()), nil }
	type work struct {
		name string
		rows int
	}
	times := map[work][]time.Duration{}
	for b.Loop() {
		for _, rows := range []int{3_000, 30_000} {
			s := newLargeFile(b, rows)
			timeApply := func(name string) {
				runtime.GC()
				began := time.Now()
				s.must(s.apply())
				times[work{name, rows}] = append(times[work{name, rows}], time.Since(began))
			}
			s.acceptAll()
			timeApply("change")
			s.decide(removeAll)
			timeApply("remove")
			s.decide(resetAll)
			timeApply("add")
		}
	}
	median := func(w work) float64 {
		return slices.Sorted(slices.Values(times[w]))[len(times[w])/2].Seconds() * 1000
	}
	b.ReportMetric(0, "ns/op")
	for _, name := range []string{"change", "remove", "add"} {
		small, large := median(work{name, 3_000}), median(work{name, 30_000})
		b.ReportMetric(small, name+"-3k-ms")
		b.ReportMetric(large, name+"-30k-ms")
		b.ReportMetric(large/small, name+"-30k/3k")
	}
}
