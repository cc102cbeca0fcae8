package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestNothingPrivateIsPublished(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.git("init", "-qb", "main")
	p.write("b.json", `{"chat": {"short": {"latency_ms": 50}, "keys": {"latency_ms": 50}, "sets": {"latency_ms": 50}},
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
	contains(t, published, "api_key", "dataset", "tokenizer_id", "(hidden)")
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
