package cli

import (
	"fmt"
	"strconv"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/audit"
	"plumbline/model/words"
)

// verdictJSON is what --verify adds to a change.
type verdictJSON struct {
	Expected   model.Number `json:"expected"`
	Agrees     *bool        `json:"agrees"`
	Message    *string      `json:"message"`
	Overridden bool         `json:"overridden"`
}

func newVerdictJSON(result audit.Result, change audit.Change) *verdictJSON {
	if result.Evidence == nil {
		return nil
	}
	verdict := &verdictJSON{Expected: change.Expected, Message: optional(change.Message), Overridden: change.Overridden}
	if change.Expected.Known {
		verdict.Agrees = &change.Agrees
	}
	return verdict
}

func verdictCSVColumns(result audit.Result) table.Columns[audit.Change] {
	if result.Evidence == nil {
		return nil
	}
	return table.Columns[audit.Change]{
		table.Number("expected", func(c audit.Change) string { return c.Expected.String() }),
		table.Text("agrees", func(c audit.Change) string {
			if !c.Expected.Known {
				return ""
			}
			return strconv.FormatBool(c.Agrees)
		}),
		table.Text("message", func(c audit.Change) string { return c.Message }),
		table.Text("overridden", func(c audit.Change) string { return strconv.FormatBool(c.Overridden) }),
	}
}

var expectedColumn = table.Decimal("Expected", func(c audit.Change) string { return c.Expected.String() })

func verdictColumns(result audit.Result) table.Columns[audit.Change] {
	if result.Evidence == nil {
		return nil
	}
	return table.Columns[audit.Change]{
		expectedColumn,
		table.Text("Agrees", func(c audit.Change) string {
			switch {
			case c.Agrees:
				return "yes"
			case c.Overridden:
				return "override"
			case c.Disagrees():
				return "no"
			case c.Kind == "":
				return ""
			}
			return "unknown"
		}),
		table.Note("Why unknown", func(c audit.Change) string {
			if c.Expected.Known || c.Overridden {
				return ""
			}
			return c.Message
		}),
	}
}

func notTheRules(title string, changes []audit.Change) section {
	columns := table.Columns[audit.Change]{
		table.Group("Model", func(c audit.Change) string { return c.Model }),
		table.Group("Config", func(c audit.Change) string { return c.Label() }),
		table.Text("Metric", func(c audit.Change) string { return c.IndexedMetric() }),
		table.Decimal("New", func(c audit.Change) string { return c.New.Or("removed") }),
		expectedColumn,
		table.Note("Why", func(c audit.Change) string { return c.Message }),
	}
	return tabulate(fmt.Sprintf("%s (%d)", title, len(changes)), columns, changes)
}

// verifiedSummary is "" unless the changes were verified.
func verifiedSummary(result audit.Result) string {
	if result.Evidence == nil || len(result.Changes) == 0 {
		return ""
	}
	disagree, overridden, unknown := len(result.Disagreements()), len(result.Overrides()), result.Unverified()
	return "By the runs of " + result.Evidence.Window.Dates() + ": " + words.Join(", ",
		fmt.Sprintf("%d agree with the rule", len(result.Changes)-disagree-overridden-unknown),
		words.Nonzero(overridden, "overridden with a reason"),
		fmt.Sprintf("%d disagree, %d could not be checked.", disagree, unknown))
}
