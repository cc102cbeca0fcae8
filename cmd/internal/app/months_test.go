package app

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
)

// history is one synthetic series over six monthly reviews.
type history struct {
	name string
	cv   float64
	// factor is its level on a day, which counts from 0; a month has 30, and its window is the last eight.
	factor func(day int) float64
	// asksIn is the month, from 1, whose review must ask about it; 0 if it never changes.
	asksIn int
}

const daysAMonth = 30

func monthEnd(month int) int { return month*daysAMonth - 1 }

func stepOn(first int, factor float64) func(int) float64 {
	return func(day int) float64 {
		if day >= first {
			return factor
		}
		return 1
	}
}

// histories makes 200 series: 120 that never change, 15 of each sudden change, and 20 that creep.
func histories(random *rand.Rand) []history {
	var all []history
	add := func(kind string, count int, made func(month int) history) {
		for range count {
			h := made(2 + random.IntN(5))
			h.name = fmt.Sprintf("%s-%d", kind, len(all))
			h.cv = cmp.Or(h.cv, 0.005+0.035*random.Float64())
			all = append(all, h)
		}
	}
	// A step falls on any day from the last review's end to the middle of this one's window.
	step := func(month int, factor float64) func(int) float64 {
		return stepOn(monthEnd(month)-3-random.IntN(daysAMonth-3), factor)
	}
	add("flat", 120, func(int) history { return history{factor: stepOn(0, 1)} })
	add("slower", 15, func(month int) history { return history{factor: step(month, 1.15), asksIn: month} })
	add("faster", 15, func(month int) history { return history{factor: step(month, 0.85), asksIn: month} })
	add("doubled", 15, func(month int) history { return history{factor: stepOn(monthEnd(month)-1, 2), asksIn: month} })
	add("spiked", 15, func(int) history {
		spikeDay, spike, later := monthEnd(1)-random.IntN(8), 1.3+2*random.Float64(), step(2, 1.15)
		return history{asksIn: 2, factor: func(day int) float64 {
			if day == spikeDay {
				return spike
			}
			return later(day)
		}}
	})
	add("creep", 20, func(int) history {
		creep := func(day int) float64 { return math.Pow(1.015, float64(day)/daysAMonth) }
		return history{cv: 0.005 + 0.005*random.Float64(), factor: creep}
	})
	return all
}

func (s *scratch) writeMonth(month int, all []history, random *rand.Rand) {
	var table strings.Builder
	table.WriteString("date,model,config,latency_ms\n")
	for day := monthEnd(month-1) + 1; day <= monthEnd(month); day++ {
		date := time.Date(2026, time.January, 1+day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		for _, h := range all {
			fmt.Fprintf(&table, "%s,chat,%s,%.4f\n", date, h.name, 100*h.factor(day)*(1+h.cv*random.NormFloat64()))
		}
	}
	s.write(fmt.Sprintf("runs/%d.csv", month), table.String())
}

const trackingLink = "https://example.com/issues/7"

// reviewMonth keeps the 15% slowdowns with a link when they are news, accepts everything else, and applies.
func (s *scratch) reviewMonth(month int, all []history) *review.Review {
	s.start()
	opened := s.open()
	asked := opened.Review
	s.must(opened.Update(s.Context(), func(r *review.Review) (review.Patch, error) {
		slower := slices.DeleteFunc(r.Rows(), func(row *model.Row) bool {
			h := all[slices.IndexFunc(all, func(h history) bool { return h.name == row.Config })]
			return h.asksIn != month || !strings.HasPrefix(h.name, "slower") || row.Status != model.Regression
		})
		return r.Decide(review.Accept, slower, review.Note{Link: trackingLink, At: fmt.Sprint(month)})
	}))
	_, err := s.acceptAll().Apply(s.Context())
	s.must(err)
	return asked
}

var monthSeeds = flag.Int("month-seeds", 1, "how many seeds TestSixMonthlyReviews tries")

func TestSixMonthlyReviews(t *testing.T) {
	for seed := range uint64(*monthSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { sixMonthlyReviews(t, rand.New(rand.NewPCG(seed, 11))) })
	}
}

func sixMonthlyReviews(t *testing.T, random *rand.Rand) {
	s := newScratch(t)
	s.must(os.RemoveAll("runs"))
	all := histories(random)
	var nulls []string
	for _, h := range all {
		nulls = append(nulls, fmt.Sprintf(`%q: {"latency_ms": null}`, h.name))
	}
	s.write("base/b.json", `{"chat": {`+strings.Join(nulls, ",\n")+"}}")

	unchanged, askedInVain := 0, 0
	crept := map[string]bool{}
	for month := 1; month <= 6; month++ {
		s.writeMonth(month, all, random)
		r := s.reviewMonth(month, all)
		for i, row := range r.Rows() {
			h := all[i]
			kind, _, _ := strings.Cut(h.name, "-")
			switch {
			case month == 1:
			case kind == "creep":
				crept[h.name] = crept[h.name] || month <= 4 && row.Status == model.Regression
			case kind == "flat" || month < h.asksIn:
				unchanged++
				if row.Status.Awaits() {
					askedInVain++
				}
			case month == h.asksIn && (!row.Status.Awaits() || row.Trend == model.Same):
				t.Errorf("month %d does not ask about %s (CV %.1f%%): %s", month, h.name, 100*h.cv, explain.Why(row))
			case month == h.asksIn+2 && kind == "slower":
				if regression := r.Known.For(row); regression == nil || regression.Link != trackingLink {
					t.Errorf("%s (CV %.1f%%) has lost its link by month %d", h.name, 100*h.cv, month)
				}
			}
		}
	}
	maps.DeleteFunc(crept, func(_ string, found bool) bool { return !found })
	t.Logf("%d of %d unchanged rows asked; %d of 20 creeps found by month 4", askedInVain, unchanged, len(crept))
	if 100*askedInVain > 3*unchanged || len(crept) < 18 {
		t.Error("want at most 3% of the unchanged rows, and at least 18 creeps")
	}
}
