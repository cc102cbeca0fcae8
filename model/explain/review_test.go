package explain

import (
	"strings"
	"testing"

	"plumbline/model"
	"plumbline/model/modeltest"
	"plumbline/model/review"
)

func TestTheSummaryCountsStatusesAndSkippedFiles(t *testing.T) {
	rows := []*model.Row{
		modeltest.Steady("a", 80, 100),
		modeltest.Steady("b", 120, 100),
		modeltest.Steady("c", 120, 100),
	}
	chat := review.NewModelReview(&review.Evidence{Name: "chat", Frozen: rows}, review.Answers{})
	current := &review.Review{Models: []*review.ModelReview{chat}}
	current.Warnings = []model.Warning{{File: "a", Skipped: true}, {File: "a", Skipped: true}, {File: "b"}}
	if got := Summary(current); !strings.HasSuffix(got, "3 rows: 2 to tighten, 1 regressed · 1 file skipped") {
		t.Error(got)
	}
}
