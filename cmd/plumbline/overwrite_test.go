//go:build unix

package main

import (
	"maps"
	"os"
	"testing"
)

func TestNothingOverwritesAnInput(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.write("template.md", "{report}\n")
	p.write("plumbline.toml", p.read("plumbline.toml")+"\n[report]\ntemplate = \"template.md\"\n")
	p.must(os.Symlink("baselines.json", p.path("link.md")))
	p.must(os.Rename(p.path("results/draw.csv"), p.path("draw.md")))
	p.ok("start", "--results", "results", "--results", "draw.md")
	before := p.snapshot(".")
	for _, target := range []string{
		"baselines.json", "link.md", "results/chat.csv", "results/new.json", "plumbline.toml", "template.md",
		"draw.md", smallReview + "/review.json", p.only(smallReview + "/decisions/chat-*"),
	} {
		contains(t, p.exits(exitUnusable, "report", "--output", target).stderr, target, "files that plumbline reads")
	}
	contains(t, p.exits(exitUnusable, "init", "--force", "--config", "baselines.json").stderr, "not a configuration")
	if !maps.Equal(p.snapshot("."), before) {
		t.Fatal("a file changed")
	}
	for range 2 {
		p.ok("report", "--output", "results/body.txt")
		p.ok("report", "--output", "body.md")
	}
}
