package store

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

const saved = "../../cmd/plumbline/testdata/review-v1/.plumbline/2026-06-16"

func savedFiles(t testing.TB, model string) (evidence, decisions []byte) {
	evidence, evidenceErr := os.ReadFile(filepath.Join(saved, evidenceFolder, modelFile(model)))
	decisions, decisionsErr := os.ReadFile(filepath.Join(saved, decisionsFolder, modelFile(model)))
	if evidenceErr != nil || decisionsErr != nil {
		t.Fatal(evidenceErr, decisionsErr)
	}
	return evidence, decisions
}

func TestSavingWhatWasReadGivesTheSameBytes(t *testing.T) {
	_, r, err := Open(saved)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range r.Models {
		evidence, decisions := savedFiles(t, m.Name)
		sameEvidence := bytes.Equal(encodeEvidence(m.Evidence, m.Frozen), evidence)
		if !sameEvidence || !bytes.Equal(encodedRows{}.fileOf(m), decisions) {
			t.Errorf("%s would be saved differently", m.Name)
		}
	}
}

func TestSlugsAreLocalAndDistinct(t *testing.T) {
	seen := map[string]bool{}
	for _, name := range []string{"Qwen/Image", "qwen image", "../..", "", "CON", "模型", "型模"} {
		slug := Slug(name)
		if seen[slug] || !filepath.IsLocal(slug) || filepath.Base(slug) != slug {
			t.Errorf("%q gives %q", name, slug)
		}
		seen[slug] = true
	}
}
