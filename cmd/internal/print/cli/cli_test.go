package cli

import (
	"strings"
	"testing"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/modeltest"
	"plumbline/model/review"
)

func TestOneTableInEachFormat(t *testing.T) {
	type line struct{ name, gap string }
	columns := table.Columns[line]{
		table.Text("Name", func(l line) string { return l.name }),
		table.Text("Unused", func(line) string { return "" }),
		table.Number("Gap", func(l line) string { return l.gap }),
	}
	sample := func() section { return tabulate("", columns, []line{{"=a|b", "-1.5"}, {"模型\x1b", "2"}}) }
	for want, got := range map[string][]byte{
		"  Name    Gap\n  =a|b   -1.5\n  模型\ufffd     2\n": render(Table, sample()),
		"Name,Unused,Gap\n'=a|b,,-1.5\n模型\ufffd,,2\n":      sample().csv(),
		"| Name | Unused | Gap |\n| --- | --- | ---: |\n" +
			"| =a\\|b |  | -1.5 |\n| 模型\ufffd |  | 2 |\n": render(Markdown, sample()),
	} {
		if string(got) != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestNothingSteersTheTerminal(t *testing.T) {
	if got := string(Safe([]byte("a\tb\r\n\x1b\rc\xff"))); got != "a\tb\r\n\ufffd\ufffdc\ufffd" {
		t.Errorf("text: %q", got)
	}
	if got := string(AsJSON("é\u009b\u202e")); got != `"é\u009b\u202e"`+"\n" {
		t.Errorf("JSON: %q", got)
	}
}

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
