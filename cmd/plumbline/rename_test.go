package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// eightNights writes a month's first eight nights of some series, each given as "model,config,value".
func (p *project) eightNights(month int, series ...string) {
	text := "date,build,model,config,latency_ms\n"
	for day := 1; day <= 8; day++ {
		for _, one := range series {
			text += fmt.Sprintf("2026-%02d-%02d,%d,%s\n", month, day, 100*month+day, one)
		}
	}
	p.write(fmt.Sprintf("results/%d.csv", month), text)
}

// withJuneWritten has a merged review, which gave short its reference and made long a known regression.
func withJuneWritten(t *testing.T) *project {
	p := newProject(t)
	p.write("plumbline.toml", "baselines = [\"baselines.json\"]\nresults = [\"results\"]\n")
	p.write("baselines.json", `{"chat": {"short": {"latency_ms": 120}, "long": {"latency_ms": 300}}}`)
	p.eightNights(6, "chat,short,100", "chat,long,400")
	p.ok("start")
	p.ok("decide", "accept", "--all", "--reason", "a larger cache")
	p.ok("sign", "--model", "chat")
	p.ok("apply")
	return p
}

// carriedOver requires both rows to have June's runs, and the one its reference and the other its known regression.
func (p *project) carriedOver(command string) {
	p.Helper()
	rows := p.json(command).Rows
	equal(p, "the rows", len(rows), 2)
	equal(p, "the steady row", rows[0].Trend+" "+rows[0].Status, "same unmet")
	equal(p, "the regression is known", rows[1].Known != nil, true)
	equal(p, "the weeks of history", len(rows[0].Weeks), 4)
	morning := p.exits(exitDone, "nightly", "--fail-on", "missing")
	equal(p, "the morning's warnings", morning.stderr, "")
}

func TestARenameIsAskedOnceAndKeptForGood(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ old, new, short, long, inFile string }{
		"a config":                 {"short", "brief", "chat,brief,100", "chat,long,400", "short"},
		"a config, in the file":    {"short", "brief", "chat,brief,100", "chat,long,400", "brief"},
		"a known one, in the file": {"long", "full", "chat,short,100", "chat,full,400", "full"},
		"a model":                  {"chat", "talk", "talk,short,100", "talk,long,400", "chat"},
		"a model, in the file":     {"chat", "talk", "talk,short,100", "talk,long,400", "talk"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := withJuneWritten(t)
			p.replace("baselines.json", `"`+c.old+`"`, `"`+c.inFile+`"`)
			p.eightNights(7, c.short, c.long)
			command := "plumbline rename " + c.old + " " + c.new
			contains(t, p.exits(exitDone, "start").stderr, command)
			contains(t, p.ok("rename"), command)
			contains(t, p.exits(exitUnusable, "rename", c.old+"s", c.new).stderr, `the nearest is "`+c.old+`"`)
			contains(t, p.ok("rename", c.old, c.new), "Its history carries over")
			p.carriedOver("status")
			p.carriedOver("plan")
			contains(t, p.ok("rename"), "No question is open")
		})
	}
}

func TestANoIsRememberedAndTakesAYesBack(t *testing.T) {
	t.Parallel()
	p := withJuneWritten(t)
	p.eightNights(7, "chat,brief,100", "chat,long,400")
	p.ok("start")
	p.ok("rename", "short", "brief")
	contains(t, p.ok("rename", "short", "brief", "--no"), `"brief" is another test than "short"`)
	for _, command := range []string{"status", "plan"} {
		equal(t, "the old row", p.json(command).row(t, shortLatency).Status, "no-data")
		lacks(t, p.exits(exitDone, command).stderr, "same test")
	}
}

func TestAnAnswerLeavesTheReviewOnItsBuilds(t *testing.T) {
	t.Parallel()
	p := withJuneWritten(t)
	p.eightNights(7, "chat,brief,100", "chat,long,400")
	p.ok("start")
	p.eightNights(8, "chat,brief,70", "chat,long,400")
	p.ok("rename", "short", "brief")
	contains(t, p.ok("status"), "Jul 1–8 2026")
	equal(t, "the trend", p.json("status").row(t, shortLatency).Trend, "same")
}

func TestOnlyThePullRequestThatBringsARenameTellsOfIt(t *testing.T) {
	t.Parallel()
	p := withJuneWritten(t)
	p.eightNights(7, "chat,brief,100", "chat,long,400")
	p.ok("start")
	p.ok("rename", "short", "brief")
	contains(t, p.ok("report"), `Renamed, and judged as one test: "short" and "brief" in chat.`)
	p.replace("baselines.json", "short", "brief")
	for month := 8; month <= 9; month++ {
		p.eightNights(month, "chat,brief,100", "chat,long,400")
		p.ok("start")
		lacks(t, p.ok("report"), "Renamed")
	}
}

func TestAnOwnerWithoutTheResultsCanAnswer(t *testing.T) {
	t.Parallel()
	p := withJuneWritten(t)
	p.eightNights(7, "chat,brief,100", "chat,long,400")
	p.ok("start")
	p.must(os.Rename(p.path("results"), p.path("away")))
	contains(t, p.ok("rename", "short", "brief"), "at its next `plumbline start --refresh`")
	p.must(os.Rename(p.path("away"), p.path("results")))
	p.ok("start", "--refresh")
	p.carriedOver("status")
}

func TestARenameThatGitShowsIsNotAsked(t *testing.T) {
	t.Parallel()
	p := withJuneWritten(t)
	p.git("init", "-qb", "main")
	p.git("config", "user.name", "lead")
	p.git("config", "user.email", "lead@example.com")
	p.commit("June")
	p.write("baselines.json", strings.NewReplacer("short", "brief", "long", "full").Replace(p.read("baselines.json")))
	p.eightNights(7, "chat,brief,100", "chat,full,400")
	p.carriedOver("plan")
	p.commit("Rename the configs")
	equal(t, "the warnings", p.exits(exitDone, "start").stderr, "")
	p.must(os.RemoveAll(p.path(".git")))
	p.carriedOver("plan")
}

func TestARenameWithoutAnyBaselines(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("plumbline.toml", "results = [\"results\"]\n")
	p.eightNights(6, "chat,short,100", "chat,long,400")
	p.write("results/new.csv", "date,build,model,config,latency_ms\n"+
		"2026-06-09,609,chat,brief,150\n2026-06-09,609,chat,long,400\n")
	contains(t, p.exits(exitDone, "nightly").stderr, "plumbline rename short brief")
	p.ok("rename", "short", "brief")
	morning := p.ok("nightly")
	contains(t, morning, "SUSPECT", "100.0 → 150.0 brief")
	lacks(t, morning, "short")
}

func TestGitShowsARenamedFileThatNamesItsModel(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("plumbline.toml", "results = [\"results\"]\n"+
		"[[layout]]\nfiles = \"targets/{model}.yaml\"\nnumbers = \"{config}/{metric}\"\n")
	p.write("targets/chat.yaml", "short:\n  latency_ms: 120\n")
	p.eightNights(6, "chat,short,100")
	p.git("init", "-qb", "main")
	p.git("config", "user.name", "lead")
	p.git("config", "user.email", "lead@example.com")
	p.ok("start")
	p.ok("decide", "accept", "--all")
	p.ok("apply")
	p.commit("June")
	p.git("mv", "targets/chat.yaml", "targets/talk.yaml")
	p.commit("Rename the model")
	p.eightNights(7, "talk,short,100")
	equal(t, "the warnings", p.exits(exitDone, "plan").stderr, "")
	equal(t, "the trend", p.json("plan").Rows[0].Trend, "same")
}

func TestAVllmOmniTestOrEntryIsRenamed(t *testing.T) {
	t.Parallel()
	const entry = `"test_name": "test_old", "server_params": {"model": "m"}, "benchmark_params": %s
		{"name": "small", "task": "t2i", "num-prompts": 10, "max-concurrency": 1, "baseline": {"latency_mean": 20}}%s`
	const outcome = `, "result": {"completed_requests": 10, "failed_requests": 0, "latency_mean": 10}`
	for old, renamed := range map[string]string{"test_old": "test_new", "small t2i": "tiny t2i"} {
		p := newProject(t)
		rename := strings.NewReplacer(strings.Fields(old)[0], strings.Fields(renamed)[0]).Replace
		nights := func(month int, record string) {
			for day := 1; day <= 8; day++ {
				const name = "results/%d0%d/benchmark_results_m_20260%[1]d0%[2]d-180000.json"
				p.write(fmt.Sprintf(name, month, day), record)
			}
		}
		p.write("plumbline.toml", "baselines = [\"perf\"]\nresults = [\"results\"]\n")
		p.write("perf/m.json", "[{"+fmt.Sprintf(entry, "[", "]")+"}]")
		record := "[{" + fmt.Sprintf(entry, "", outcome) + "}]"
		nights(6, record)
		p.ok("start")
		p.ok("decide", "accept", "--all")
		p.ok("apply")
		p.write("perf/m.json", rename(p.read("perf/m.json")))
		nights(7, rename(record))

		contains(t, p.exits(exitDone, "plan").stderr, fmt.Sprintf("Is %q the same test as %q?", renamed, old))
		june := p.ok("status")
		p.ok("rename", old, renamed)
		equal(t, "the review from before the rename", p.ok("status"), june)
		equal(t, "the warnings", p.exits(exitDone, "plan").stderr, "")
		equal(t, "the trend", p.json("plan").Rows[0].Trend, "same")
	}
}

func TestDecisionsFollowAKeyThatIsRenamedAfterTheStart(t *testing.T) {
	t.Parallel()
	const before = `{"chat": {"short": {"L4": {"latency_ms": 120}}, "long": {"L4": {"latency_ms": 300}}}}`
	const after = `{"chat": {"short": {"L4": {"latency_ms": 150}, "A3": {"latency_ms": 47.5}}, ` +
		`"long": {"L4": {"latency_ms": 190}}}}`
	for _, c := range []struct {
		old, new       string
		inGit, applied bool
	}{
		{"short", "brief", true, false}, {"short", "brief", true, true}, {"chat", "talk", true, true},
		{"short", "brief", false, false}, {"short", "brief", false, true}, {"chat", "talk", false, true},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			p.write("plumbline.toml", "baselines = 'b.json'\nresults = 'runs'\n")
			p.write("b.json", before)
			p.write("runs/a.csv", nights("chat,short,L4,latency_ms,100", "chat,short,A3,latency_ms,50",
				"chat,long,L4,latency_ms,200"))
			if c.inGit {
				p.git("init", "-qb", "main")
				p.commit("Begin")
				p.git("checkout", "-qb", "june")
			}
			p.ok("start")
			p.ok("decide", "accept", "--all", "--as", "lead")
			p.ok("decide", "override", "b.json#/chat/short/L4/latency_ms", "150", "--reason", "r", "--as", "lead")
			p.ok("adopt", "A3", "--reason", "new", "--as", "lead")
			if c.applied {
				p.ok("apply")
			}
			if c.inGit {
				p.commit("Decide")
			}
			p.replace("b.json", c.old, c.new)
			if c.inGit {
				p.commit("Rename")
			} else {
				p.ok("rename", c.old, c.new)
				p.ok("apply", "--dry-run")
			}
			contains(t, p.ok("start", "--refresh"), "Kept 3 decisions and reopened 0")
			p.ok("apply")
			equal(t, "applied", p.read("b.json"), strings.Replace(after, c.old, c.new, 1))
			p.ok("decide", "reset", "--all", "--as", "lead")
			p.ok("apply")
			equal(t, "taken back", p.read("b.json"), strings.Replace(before, c.old, c.new, 1))
		})
	}
}

func TestAnAdoptionIsWithdrawnOnceItsCaseIsARenamedOne(t *testing.T) {
	t.Parallel()
	for _, applied := range []bool{false, true} {
		p := withJuneWritten(t)
		june := p.read("baselines.json")
		p.eightNights(7, "chat,brief,100", "chat,long,400")
		p.ok("start")
		p.ok("adopt", "brief", "--reason", "new")
		if applied {
			p.ok("apply")
		}
		said := p.ok("rename", "short", "brief")
		contains(t, said, "Its history carries over")
		equal(t, "it names the file", strings.Contains(said, "taken out of baselines.json"), applied)
		equal(t, "the file", p.read("baselines.json"), june)
		p.carriedOver("status")
		p.carriedOver("plan")
	}
}

func TestARefreshFollowsAKeyThatIsRenamedAlongWithTheReviewsEdits(t *testing.T) {
	t.Parallel()
	p := withJuneWritten(t)
	p.ok("decide", "override", shortLatency, "150", "--reason", "slower on purpose")
	p.ok("apply")
	p.replace("baselines.json", "short", "brief")
	p.eightNights(6, "chat,brief,100", "chat,long,400")
	contains(t, p.ok("start", "--refresh"), "Kept 2 decisions and reopened 0")
	p.ok("decide", "reset", "--all")
	p.ok("apply")
	contains(t, p.read("baselines.json"), `"brief": {"latency_ms": 120}`)
}
