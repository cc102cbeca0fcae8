package cli

import (
	"fmt"

	"plumbline/cmd/internal/print/table"
	"plumbline/data/apply"
	"plumbline/model/words"
)

var findingColumns = table.Columns[apply.Finding]{
	table.Text("kind", func(f apply.Finding) string { return f.Kind }),
	table.Text("model", func(f apply.Finding) string { return f.Model }),
	table.Text("message", func(f apply.Finding) string { return f.Message }),
}

// Check prints what keeps a review from merging. For people, the numbers that
// only await apply are counted by model, so that they do not bury the rest.
func Check(findings []apply.Finding, format Format) []byte {
	switch format {
	case JSON:
		return AsJSON(struct {
			OK       bool            `json:"ok"`
			Findings []apply.Finding `json:"findings"`
		}{len(findings) == 0, findings})
	case CSV:
		return tabulate("", findingColumns, findings).csv()
	}
	if len(findings) == 0 {
		const ready = "Ready: every model is signed or skipped, and the baseline files hold what was decided."
		return render(format, note(ready))
	}
	unapplied := map[string]int{}
	for _, f := range findings {
		if f.Kind == apply.NotApplied {
			unapplied[f.Model]++
		}
	}
	const fewEnoughToList = 3
	var lines []string
	for _, f := range findings {
		switch count, counted := unapplied[f.Model]; {
		case f.Kind != apply.NotApplied || counted && count <= fewEnoughToList:
			lines = append(lines, f.Kind+": "+f.Message)
		case counted:
			lines = append(lines, fmt.Sprintf("%s: %s has %s not as decided, such as %s",
				f.Kind, f.Model, words.Count(count, "number"), f.Message))
			delete(unapplied, f.Model)
		}
	}
	return render(format, note(lines...))
}
