package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"plumbline/data/fixture"
)

type morning struct {
	Build, Date string
	Findings    []struct {
		ID, State, Build string
		PreviousBuild    string `json:"previous_build"`
		Owners           []string
		Known            *knownRegression
		Commits          []struct {
			Title   string
			Touches []string
		}
		CommitsBy   string `json:"commits_by"`
		CommitsNote string `json:"commits_note"`
		Series      []struct {
			ID, Config    string
			Before, After float64
		}
	}
	Missing []struct {
		Model, Config, Reason string
		LastDate              string `json:"last_date"`
	}
}

func (p *project) morning(arguments ...string) morning {
	p.Helper()
	var parsed morning
	p.must(json.Unmarshal([]byte(p.ok(append([]string{"nightly", "--format", "json"}, arguments...)...)), &parsed))
	return parsed
}

// states spells the findings as "105 new, 101 open".
func (m morning) states() string {
	var states []string
	for _, finding := range m.Findings {
		states = append(states, finding.ID+" "+finding.State)
	}
	return strings.Join(states, ", ")
}

func fitsAScreen(t testing.TB, digest string) {
	t.Helper()
	lines := strings.Split(strings.TrimSuffix(digest, "\n"), "\n")
	if len(lines) > 24 || slices.ContainsFunc(lines, func(line string) bool { return ansi.StringWidth(line) > 100 }) {
		t.Fatalf("the digest does not fit 100×24:\n%s", digest)
	}
}

func TestAprilsMornings(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	all := fixture.Path(t, "april/nightly")
	fixture.Copy(t, "april/baselines", p.path("baselines"))
	p.write("plumbline.toml", "baselines = [\"baselines\"]\nresults = [\"nightly\"]\n")
	builds, err := os.ReadDir(all)
	p.must(err)
	var story []string
	for _, build := range builds {
		fixture.Copy(t, "april/nightly/"+build.Name(), p.path("nightly/"+build.Name()))
		today := p.morning()
		story = append(story, fmt.Sprintf("%s: %s; %d missing", today.Date[5:], today.states(), len(today.Missing)))
		fitsAScreen(t, p.ok("nightly"))
		equal(t, "the same morning, with later builds on disk",
			p.ok("nightly", "--results", all, "--build", build.Name(), "--format", "json"),
			p.ok("nightly", "--format", "json"))
		if today.Date == "2026-04-08" {
			p.ok("track", "5860", "--link", issueLink)
		}
	}
	equal(t, "April", strings.Join(story, "\n"), `04-01: ; 0 missing
04-02: ; 0 missing
04-03: ; 6 missing
04-04: 5860 suspect; 0 missing
04-05: 5860 new; 0 missing
04-06: 5860 open; 18 missing
04-07: 5860 open; 18 missing
04-08: 5860 open; 0 missing
04-09: 5860 known; 18 missing
04-10: 6346 suspect, 5860 known; 0 missing
04-11: 5860 known; 0 missing
04-12: 6433 suspect, 5860 known; 0 missing`)
}

func TestAFindingFromSuspectToRecovered(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	p.nightsOfChat(130, 130, 130, 130, 130, 170, 170, 100)
	before := p.snapshot(".")
	for build, want := range map[string]string{
		"104":        "",
		"105":        "105 suspect",
		"106":        "105 new",
		"2026-06-07": "105 open",
		"111":        "110 new, 105 open",
		"112":        "110 recovered, 105 recovered",
	} {
		got := p.morning("--build", build).states()
		equal(t, build, fmt.Sprint(slices.Sorted(strings.SplitSeq(got, ", "))),
			fmt.Sprint(slices.Sorted(strings.SplitSeq(want, ", "))))
	}
	equal(t, "a quiet night's lines", strings.Count(p.ok("nightly", "--build", "104"), "\n"), 3)
	p.exits(exitFinding, "nightly", "--build", "106", "--fail-on", "new")
	p.ok("nightly", "--build", "107", "--fail-on", "suspect,new,missing")
	contains(t, p.exits(exitUnusable, "nightly", "--build", "999").stderr, "check --build")
	if !maps.Equal(p.snapshot("."), before) {
		t.Fatal("nightly wrote a file")
	}

	p.ok("track", "105", "--build", "107", "--link", issueLink)
	equal(t, "once tracked", p.morning("--build", "109").states(), "105 known")
	equal(t, "a further worsening", p.morning("--build", "111").states(), "110 new, 105 known")
}

func TestNightlyNeedsNoBaselineForASeries(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	p.write("baselines.json", `{"chat": {"short": {"latency_ms": 105}}}`)
	equal(t, "series with one baseline", len(p.morning().Findings[0].Series), 2)
	p.must(os.Remove(p.path("baselines.json")))
	equal(t, "series with none", len(p.morning().Findings[0].Series), 2)
}

func TestMissingAndStoppedSeries(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.write("results/draw.csv", longHeader+nightlyLines("draw", "short", "latency_ms", 1000, 1000, 1000, 1000)+
		nightlyLines("draw", "once", "latency_ms", 5))
	p.replace("results/chat.csv", "108,chat,long,latency_ms,400", "108,chat,long,latency_ms,0")
	equal(t, "missing", fmt.Sprint(p.morning().Missing),
		"[{chat long the value is 0 2026-06-07} {draw short no result 2026-06-04}]")
	p.exits(exitFinding, "nightly", "--fail-on", "missing")
	contains(t, p.ok("triage"), "2 series stopped reporting", "Last on", "Jun 4")
}

// commitOn makes a commit to one file at a time in June 2026, and returns its hash.
func (p *project) commitOn(when, file, title string) string {
	p.Helper()
	p.write(file, title)
	p.git("add", file)
	command := p.command("git", "commit", "-qm", title)
	command.Env = append(command.Env, "GIT_COMMITTER_DATE=2026-06-"+when)
	equal(p, "git commit", p.execute(command).code, 0)
	return strings.TrimSpace(p.git("rev-parse", "HEAD"))
}

func TestSuspectsComeFromGit(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	p.write("plumbline.toml", p.read("plumbline.toml")+"paths = [\"models/chat\"]\n")
	suspects := func(arguments ...string) string {
		finding := p.morning(arguments...).Findings[0]
		return fmt.Sprint(finding.CommitsBy, " ", finding.Commits, " ", finding.CommitsNote)
	}
	contains(t, suspects(), "in no git repository")

	p.git("init", "-q")
	p.commitOn("01T12:00:00Z", "README", "first")
	contains(t, suspects(), "no commit after 2026-06-01; fetch it")
	good := p.commitOn("03T23:00:00Z", "README", "good")
	p.commitOn("04T10:00:00Z", "models/chat/a.py", "culprit")
	p.git("switch", "-qc", "side")
	p.commitOn("04T11:00:00Z", "side", "on a branch")
	p.git("switch", "-q", "main")
	p.git("merge", "-q", "--no-ff", "--no-commit", "side")
	p.commitOn("05T01:00:00+02:00", "main.go", "merge")
	bad := p.commitOn("05T09:00:00Z", "README", "after midnight")
	p.commitOn("07T09:00:00Z", "README", "later")
	equal(t, "by date", suspects(), "date [{culprit [chat]} {merge []}] ")

	table := "date,build,commit,model,config,latency_ms\n"
	for day := 1; day <= 8; day++ {
		commit, latency := good[:8], 100+day%2
		if day >= 5 {
			commit, latency = bad[:8], latency+30
		}
		table += fmt.Sprintf("2026-06-%02d,%d,%s,chat,short,%d\n", day, 100+day, commit, latency)
	}
	p.must(os.RemoveAll(p.path("results")))
	p.write("results/chat.csv", table)
	equal(t, "by commit", suspects(), "commit [{culprit [chat]} {merge []} {after midnight []}] ")

	p.git("clone", "-q", "--depth", "2", "file://"+p.dir, "../shallow")
	contains(t, suspects("--repo", "../shallow"), "[] no commits", "git fetch --unshallow")

	// A review carries them to an owner who lacks the repository.
	p.ok("start")
	p.must(os.RemoveAll(p.path(".git")))
	p.ok("start", "--refresh")
	contains(t, p.ok("triage", "--incident", "105", "--format", "markdown"), "culprit", "touches chat", "Owner: @ana")
}

func TestNothingNewHidesBehindWhatIsTracked(t *testing.T) {
	t.Parallel()
	level := func(value float64, nights int) []float64 { return slices.Repeat([]float64{value}, nights) }
	p := newProject(t)
	p.write("plumbline.toml", "results = [\"r.csv\"]\n")
	small := longHeader + nightlyLines("chat", "short", "latency_ms", slices.Concat(level(40, 15), level(50, 10))...)
	large := nightlyLines("chat", "long", "latency_ms", slices.Concat(level(40, 15), level(90, 10))...)

	p.write("r.csv", small+large)
	p.ok("track", p.morning().Findings[0].Series[1].ID, "--link", issueLink)
	equal(t, "with the smaller row tracked", p.morning().states(), "116 open")

	// The larger one does not run for five nights, and then comes back.
	lines := strings.SplitAfter(large, "\n")
	p.write("r.csv", small+strings.Join(slices.Delete(lines, 15, 20), ""))
	equal(t, "after a gap", p.morning("--build", "122").states(), "121 new, 116 known")
}

func TestTwoPipelinesANightAreJudgedTogether(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	table := "date,build,model,config,latency_ms\n"
	for day, latency := range []int{40, 40, 40, 40, 40, 40, 60, 60} {
		table += fmt.Sprintf("2026-06-%02d,%d,chat,short,%d\n", day+1, 100+2*day, latency)
		table += fmt.Sprintf("2026-06-%02d,%d,draw,short,900\n", day+1, 101+2*day)
	}
	p.write("r.csv", table)
	today := p.morning("--results", "r.csv")
	equal(t, "the morning", fmt.Sprint(today.states(), " ", len(today.Missing)), "112 new 0")

	p.write("r.csv", table+"2026-06-09,112,chat,short,40\n")
	equal(t, "before a retry", p.morning("--results", "r.csv", "--build", "114").states(), "112 new")
	equal(t, "at the other pipeline", p.morning("--results", "r.csv", "--build", "115").states(), "112 open")
	p.write("r.csv", table+"2026-06-09,116,chat,short,fast\n")
	contains(t, p.ok("nightly", "--results", "r.csv"), "1 file could not be read", "SKIPPED   r.csv")
}
