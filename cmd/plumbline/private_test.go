package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plumbline/data/github/githubtest"
)

func TestNothingPrivateIsPublished(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.git("init", "-qb", "main")
	p.write("b.json", `{"chat": {"short": {"latency_ms": 50}, "keys": {"latency_ms": 50}, "sets": {"latency_ms": 50}},
		"draw": {"who": {"latency_ms": 50}},
		"m": {"rate=inf / hf_token=(hidden)": {"request_throughput": 9}}}`)
	results := filepath.Join(t.TempDir(), "SECRET-client")
	for day := 1; day <= 20; day++ {
		late := day / 16
		folder := filepath.Join(results, fmt.Sprintf("2026-06-%02d", day))
		p.must(os.MkdirAll(folder, 0o777))
		for name, content := range map[string]string{
			"build.json": fmt.Sprintf(`{"build": %d, "url": "https://me:SECRET@example.com/%[1]d?t=SECRET"}`, day),
			"r.csv": "model,config,api_key,dataset,error,latency_ms\n" +
				fmt.Sprintf("chat,short,,,,%d.%d\n", 40+20*late, day%3) +
				"chat,short,,,401 for SECRET,1\nchat,short,,,,refused the key SECRET\n" +
				"chat,keys,SECRET1,,,30\nchat,keys,SECRET2,,,90\nchat,sets,,/SECRET/1,,30\nchat,sets,,/SECRET/2,,30\n",
			"w.csv": "model,config,client,latency_ms\ndraw,who,SECRETa,30\ndraw,who,SECRETb,90\n",
			"v.json": fmt.Sprintf(`{"model_id": "m", "completed": 1, "request_throughput": 9, "hf_token": "SECRET",
				"tokenizer_id": "/SECRET/%d"}`, late),
		} {
			p.must(os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666))
		}
	}
	p.exits(exitDone, "start", "--baselines", "b.json", "--results", results)
	p.exits(exitDone, "start", "--refresh")
	published := p.exits(exitDone, "report").stdout
	contains(t, published, "https://example.com/16")
	for name := range strings.Lines(p.git("ls-files", "--others", "--exclude-standard")) {
		published += p.read(strings.TrimSpace(name))
	}
	contains(t, published, "api_key", "dataset", "differ in client", "tokenizer_id", "(hidden)")
	for line := range strings.Lines(published) {
		if strings.Contains(line, "SECRET") {
			t.Errorf("published: %.300s", line)
		}
	}

	p.git("add", "--all")
	p.git("clean", "-qdfx")
	contains(t, p.exits(exitUnusable, "start", "--refresh").stderr, "OUTSIDE_THE_REPOSITORY", "--results")
	p.exits(exitDone, "start", "--refresh", "--results", results)
}

func TestWarningsAndNotesNameNoFolderOutsideTheRepository(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.git("init", "-qb", "main")
	outside := filepath.Join(t.TempDir(), "SECRET")
	p.write("plumbline.toml", "baselines = 'b.json'\nresults = 'r.csv'\n"+
		"[[source]]\nfiles = 'load/*.json'\nnumbers = '{metric}'")
	p.write("b.json", `{"m": {"c": {"latency_ms": 50}}}`)
	table := "date,model,config,latency_ms\n"
	for day := 1; day <= 20; day++ {
		table += fmt.Sprintf("2026-06-%02d,m,c,%d.%d\n", day, 40+20*(day/16), day%3)
	}
	p.write("r.csv", table)
	p.exits(exitDone, "start", "--config", filepath.Join(p.dir, "plumbline.toml"), "--repo", outside)
	published := p.read(p.only(".plumbline/*/review.json"))
	contains(t, published, "matches nothing", "is in no git repository")
	if strings.Contains(published, "SECRET") || strings.Contains(published, p.dir) {
		t.Error(published)
	}
}

// privateNight writes a build in which all that plumbline has no business copying is spelled SECRET.
func privateNight(p *project, folder string, day, latency int) {
	p.write(filepath.Join(folder, "build.json"),
		fmt.Sprintf(`{"build": %d, "url": "https://me:SECRET@example.com/%[1]d?t=SECRET#SECRET"}`, day))
	p.write(filepath.Join(folder, "r.csv"), "model,config,api_key,client,error,latency_ms\n"+
		fmt.Sprintf("chat,short,SECRET%d,SECRET%[1]d,,%[1]d.%d\n", latency, day%3)+
		"chat,short,,,401 for SECRET,1\nchat,short,,,SECRET,1\nchat,short,,,,/SECRET/x\n"+
		"chat,short,,,,https://me:SECRET@example.com\nchat,two,,SECRETa,,30\nchat,two,,SECRETb,,90\n")
	p.write(filepath.Join(folder, "v.json"), fmt.Sprintf(`{"model_id": "m", "completed": 1, "mean_ttft_ms": %d.%d,
		"request_throughput": 9, "hf_token": "SECRET", "tokenizer_id": "/home/SECRET/%[1]d"}`, latency, day%3))
}

func TestNothingPrivateReachesABugReportAnIssueOrTheGatesComment(t *testing.T) {
	t.Parallel()
	p, hub := newProject(t), githubtest.New(t)
	p.git("init", "-qb", "main")
	pull := hub.Add(githubtest.Issue{Title: "Slower", Author: "bo", Head: "bo:slower", Base: "main"})
	p.write("event.json", fmt.Sprintf(`{"pull_request": {"number": %d}}`, pull))
	p.variables = append(hub.Join(githubtest.Account{Login: "ci", Bot: true}), "GITHUB_EVENT_PATH=event.json")
	outside := filepath.Join(t.TempDir(), "SECRET-client")
	results := []string{"--results", filepath.Join(outside, "results"), "--repo", outside}
	published := ""
	run := func(arguments ...string) {
		published += p.execute(p.command(binary, append(arguments, results...)...)).stdout
	}
	day := 0
	for _, latency := range []int{40, 60, 90, 40} {
		for range 6 {
			day++
			privateNight(p, filepath.Join(results[1], fmt.Sprintf("2026-06-%02d", day)), day, latency)
		}
		run("nightly", "--post", "--format", "markdown")
		run("nightly", "--finding", "7", "--format", "markdown")
		run("triage", "--incident", "7", "--format", "markdown")
	}
	privateNight(p, filepath.Join(outside, "pr"), 25, 200)
	p.write(filepath.Join(outside, "cut", "v.json"), `{"model_id": "m", "completed": 1, "hf_token": SECRET`)
	p.write(filepath.Join(outside, "odd", "r.csv"), "model,config,latency_ms\nchat,short,/home/SECRET/x\n")
	p.write(filepath.Join(outside, "odd", "build.json"), `{"date": "https://me:SECRET@example.com"}`)
	for _, change := range []string{"pr", "cut", "odd", "gone/r.csv"} {
		run("gate", filepath.Join(outside, change), "--comment", "--format", "markdown")
		published += hub.Issues()[0].Comments[0].Body
	}
	p.commit("A change")
	results = nil
	for _, command := range []string{"echo SECRET; exit 3", `cp ` + outside + `/pr/* "$PLUMBLINE_OUT"`} {
		run("gate", "--base", "HEAD", "--run", "TOKEN=SECRET; "+command, "--comment", "--format", "markdown")
		published += hub.Issues()[0].Comments[0].Body
	}
	for _, issue := range hub.Issues() {
		published += issue.Title + "\n" + issue.Body
		for _, comment := range issue.Comments {
			published += comment.Body
		}
	}
	contains(t, published, "# Performance regression", "(https://example.com/7)", "tokenizer_id: (hidden)",
		"**It has got worse**", "**Recovered.**", "**Worse: ", "Not checked: r.csv", "Not checked: at the base")
	for line := range strings.Lines(published) {
		if strings.Contains(line, "SECRET") {
			t.Errorf("published: %.300s", line)
		}
	}
}
