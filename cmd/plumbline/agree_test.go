package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"plumbline/model"
)

var agreeSeeds = flag.Int("agree-seeds", 1, "how many seeds TestEveryCommandTellsTheSameIncidents tries")

// world is a synthetic project in which things happen. The config "bare" has no baseline.
type world struct {
	*project
	*rand.Rand
	commits []measuredCommit
	builds  int
	day     int
	table   string
}

type measuredCommit struct {
	sha    string
	levels [6]float64
	isRun  bool
}

func seriesOfWorld(n int) (modelName, config string) {
	return []string{"chat", "draw"}[n/3], []string{"short", "long", "bare"}[n%3]
}

func newWorld(t *testing.T, seed uint64) *world {
	w := &world{project: newProject(t), Rand: rand.New(rand.NewPCG(seed, 17))}
	w.table = "date,build,commit,model,config,latency_ms\n"
	w.git("init", "-q")
	w.write(".gitignore", "r.csv\nscratch\n")
	w.write("plumbline.toml", "baselines = [\"b.json\"]\nresults = [\"r.csv\"]\n")
	const two = `{"short": {"latency_ms": 110}, "long": {"latency_ms": 110}}`
	w.write("b.json", `{"chat": `+two+`, "draw": `+two+`}`)
	w.commits = []measuredCommit{{levels: [6]float64{100, 100, 100, 100, 100, 100}}}
	for range 8 {
		w.night(quietNight)
	}
	return w
}

// The ways in which a night's commits change the series.
const (
	quietNight = iota
	slowerNight
	mendedNight
)

// night makes three commits, of which one brings the change, and measures the last.
func (w *world) night(change int) {
	w.day++
	changing, factor := w.IntN(3), 1.3+w.Float64()/5
	isHit := [6]bool{true, w.IntN(2) == 0, w.IntN(2) == 0, w.IntN(2) == 0, w.IntN(2) == 0}
	isHit[5] = isHit[3] // so that a review can accept it
	for n := range 3 {
		levels := w.commits[len(w.commits)-1].levels
		for k := range levels {
			switch {
			case n != changing:
			case change == mendedNight:
				levels[k] = 100
			case change == slowerNight && isHit[k]:
				levels[k] *= factor + float64(k)/100
			}
		}
		w.git("commit", "-q", "--allow-empty", "-m", fmt.Sprint("change ", len(w.commits)))
		sha := strings.TrimSpace(w.git("rev-parse", "HEAD"))
		w.commits = append(w.commits, measuredCommit{sha: sha, levels: levels})
	}
	w.measure(len(w.commits)-1, 0)
}

func (w *world) measure(commit int, after time.Duration) {
	w.builds++
	w.commits[commit].isRun = true
	at := time.Date(2026, time.March, w.day, 2, 0, 0, 0, time.UTC).Add(after).Format(time.RFC3339)
	for k, level := range w.commits[commit].levels {
		name, config := seriesOfWorld(k)
		value := level * (1 + 0.005*w.NormFloat64())
		w.table += fmt.Sprintf("%s,%d,%s,%s,%s,%.2f\n", at, 100+w.builds, w.commits[commit].sha, name, config, value)
	}
	w.write("r.csv", w.table)
}

// lateRun measures a recent commit that was skipped.
func (w *world) lateRun() {
	if commit := len(w.commits) - 2 - w.IntN(10); !w.commits[commit].isRun {
		w.measure(commit, 8*time.Hour+time.Duration(w.builds)*time.Minute)
	}
}

// told is an incident as one command tells it.
type told struct {
	ID, State  string
	LargestPct *float64 `json:"largest_pct"`
	Models     []string
}

func (i told) isLive() bool {
	return slices.Contains([]string{"suspect", "new", "open", "known"}, i.State)
}

func (i told) String() string { return fmt.Sprint(i.ID, " ", i.State, " ", i.size()) }

func (i told) size() string { return model.Some(*i.LargestPct).Percent() }

func (w *world) ask(arguments ...string) []told {
	var parsed struct{ Findings, Improvements, Incidents, Known []told }
	w.must(json.Unmarshal([]byte(w.ok(append(arguments, "--format", "json")...)), &parsed))
	return slices.Concat(parsed.Findings, parsed.Improvements, parsed.Incidents, parsed.Known)
}

func (w *world) live() []told {
	return slices.DeleteFunc(w.ask("nightly"), func(i told) bool { return !i.isLive() })
}

func (w *world) track() {
	if live := w.live(); len(live) > 0 {
		i := live[w.IntN(len(live))]
		arguments := []string{"track", i.ID, "--link", fmt.Sprint("https://example.com/", w.builds)}
		if w.IntN(2) == 0 {
			arguments = append(arguments, "--model", i.Models[0])
		}
		w.ok(arguments...)
	}
}

// mergeAReview relaxes the baselines of an incident, if the rule lets it.
func (w *world) mergeAReview() {
	isYoung := func(i told) bool { return i.State == "suspect" || i.State == "new" }
	if live := slices.DeleteFunc(w.live(), isYoung); len(live) > 0 {
		folder := fmt.Sprint(".plumbline/review-", w.builds, "-", w.IntN(1e6))
		w.ok("start", "--review", folder)
		relax := []string{"decide", "override", "--incident", live[0].ID, "guard", "--reason", "on purpose"}
		w.execute(w.command(binary, append(relax, "--review", folder)...))
		w.ok("apply", "--review", folder)
		w.commit("a review")
	}
}

// checkAgreement returns the states that it has seen.
func (w *world) checkAgreement() (states []string) {
	triaged := map[string]told{}
	morning := w.ask("nightly")
	for _, i := range w.ask("triage", "--fresh") {
		triaged[i.ID] = i
		states = append(states, i.State)
		if i.isLive() && !slices.ContainsFunc(morning, func(other told) bool { return other.ID == i.ID }) {
			w.Fatalf("nightly lacks %s", i)
		}
	}
	for _, i := range morning {
		equal(w, "triage's incident", triaged[i.ID].String(), i.String())
	}
	for _, known := range w.ask("track", "--list") {
		i, isIncident := triaged[known.ID]
		if known.LargestPct == nil {
			continue // its own series are back, and others keep the incident open
		}
		equal(w, "the size in the list", isIncident && known.size() == i.size(), true)
		if i.State == "recovered" || i.State == "known" && known.State != "worse since" {
			equal(w, "the state of "+i.ID+" in the list", known.State, i.State)
		}
	}
	folder := fmt.Sprint("scratch/", w.builds, "-", w.IntN(1e6), "/review")
	w.ok("start", "--review", folder)
	body := w.ok("report", "--review", folder)
	for _, i := range triaged {
		size := regexp.QuoteMeta(i.size())
		inFull := fmt.Sprintf(`### %s \(%s\).*\n\n.*Largest.* %s`, i.ID, i.State, size)
		minor := fmt.Sprintf(`\| %s \| %s \| %s \|`, i.ID, i.State, size)
		isTold := regexp.MustCompile(inFull + "|" + minor).MatchString(body)
		if !isTold && (i.isLive() || strings.Contains(body, "### "+i.ID+" (")) {
			w.Fatalf("the PR body does not tell of %s:\n%s", i, body)
		}
	}
	return states
}

func TestEveryCommandTellsTheSameIncidents(t *testing.T) {
	t.Parallel()
	seen := map[string]bool{}
	for seed := range uint64(*agreeSeeds) {
		w := newWorld(t, seed)
		quiet, slower := func() { w.night(quietNight) }, func() { w.night(slowerNight) }
		mended := func() { w.night(mendedNight) }
		events := []func(){quiet, quiet, quiet, quiet, quiet, slower, slower, mended, w.lateRun, w.lateRun, w.track}
		events = append(events, w.mergeAReview)
		w.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
		// Whatever came before, these lead an incident through every state.
		ending := []func(){mended, quiet, quiet, slower, quiet, w.lateRun, quiet, w.track, w.mergeAReview, mended}
		for _, event := range append(events, ending...) {
			event()
			for _, state := range w.checkAgreement() {
				seen[state] = true
			}
		}
	}
	for _, state := range []string{"suspect", "new", "open", "known", "recovered", "accepted"} {
		equal(t, "some incident was "+state, seen[state], true)
	}
}
