package store

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

const saved = "../../cmd/plumbline/testdata/review-v1/.plumbline/2026-06-16"

func savedFiles(t testing.TB, model string) (evidence, ledger []byte) {
	evidence, evidenceErr := os.ReadFile(filepath.Join(saved, evidenceFolder, modelFile(model)))
	ledger, ledgerErr := os.ReadFile(filepath.Join(saved, decisionsFolder, modelFile(model)))
	if evidenceErr != nil || ledgerErr != nil {
		t.Fatal(evidenceErr, ledgerErr)
	}
	return evidence, ledger
}

func TestSavingWhatWasReadGivesTheSameBytes(t *testing.T) {
	_, r, err := Open(saved)
	if err != nil {
		t.Fatal(err)
	}
	for order, m := range r.Models {
		evidence, ledger := savedFiles(t, m.Name)
		if !bytes.Equal(encodeEvidence(m.Evidence, m.Frozen, order), evidence) || !bytes.Equal(new(decisionsEncoder).encode(m, nil), ledger) {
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

// For the fuzz target, which imports packages that import this one.
var (
	SavedFiles     = savedFiles
	DecodeEvidence = decodeEvidence
	DecodeLedger   = decodeDecisions
)
