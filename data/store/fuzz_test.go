package store_test

import (
	"bytes"
	"testing"

	"plumbline/data/render/cli"
	"plumbline/data/render/prbody"
	"plumbline/data/store"
	"plumbline/model/review"
	"plumbline/model/triage"
)

// FuzzReview holds that whatever a review's files are accepted with can be shown.
func FuzzReview(f *testing.F) {
	for _, name := range []string{"chat", "speak"} {
		evidence, decisions := store.SavedFiles(f, name)
		f.Add(evidence, decisions)
	}
	f.Fuzz(func(t *testing.T, evidenceText, decisionsText []byte) {
		evidence, _, err := store.DecodeEvidence("evidence", evidenceText)
		if err != nil {
			return
		}
		answers, _ := store.DecodeDecisions("decisions", decisionsText)
		r := &review.Review{Models: []*review.ModelReview{review.NewModelReview(evidence, answers)}}
		pages, err := prbody.Body(r, prbody.Base{})
		if err != nil || bytes.ContainsRune([]byte(pages[0]), 0x1b) {
			t.Fatalf("%v, or an escape in the body", err)
		}
		for _, format := range cli.Formats {
			cli.Status(r, format, false)
			cli.Triage(r.Header, triage.Examine(r.Rows()), format)
		}
	})
}
