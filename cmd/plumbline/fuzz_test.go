package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plumbline/cmd/internal/print/cli"
	"plumbline/cmd/internal/print/prbody"
	"plumbline/data/store"
)

// FuzzReview holds that whatever a review's files are accepted with can be shown.
func FuzzReview(f *testing.F) {
	const saved = "testdata/review-v2/.plumbline/2026-07-22"
	seed := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join(saved, name))
		if err != nil {
			f.Fatal(err)
		}
		return content
	}
	for _, name := range []string{"chat-31e06f.json", "speak-21e520.json"} {
		f.Add(seed("evidence/"+name), seed("decisions/"+name))
	}
	f.Fuzz(func(t *testing.T, evidence, decisions []byte) {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(saved)); err != nil {
			t.Fatal(err)
		}
		for folder, content := range map[string][]byte{"evidence": evidence, "decisions": decisions} {
			if err := os.WriteFile(filepath.Join(dir, folder, "chat-31e06f.json"), content, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		_, r, err := store.Open(dir)
		if err != nil {
			return
		}
		pages, err := prbody.Body(r, prbody.Base{})
		if err != nil || strings.ContainsRune(pages[0], 0x1b) {
			t.Fatalf("%v, or an escape in the body", err)
		}
		for _, format := range cli.Formats {
			out := cli.Printer{Format: format, Width: 80}
			out.Status(r, false)
			out.Triage(r.Header, r.Judge())
		}
	})
}
