package cli

import (
	"fmt"
	"strconv"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/audit"
)

// verdictJSON is what --verify adds to a change.
type verdictJSON struct {
	Expected model.Number `json:"expected"`
	Agrees   *bool        `json:"agrees"`
	Message  *string      `json:"message"`
}

func newVerdictJSON(result audit.Result, change audit.Change) *verdictJSON {
	if result.Evidence == nil {
		return nil
	}
	verdict := &verdictJSON{Expected: change.Expected, Message: optional(change.Message)}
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
			case c.Disagrees():
				return "no"
			case c.Kind == "":
				return ""
			}
			return "unknown"
		}),
		table.Note("Why unknown", func(c audit.Change) string {
			if c.Expected.Known {
				return ""
			}
			return c.Message
		}),
	}
}

func disagreements(result audit.Result) section {
	columns := table.Columns[audit.Change]{
		table.Group("Model", func(c audit.Change) string { return c.Model }),
		table.Group("Config", func(c audit.Change) string { return c.Label() }),
		table.Text("Metric", func(c audit.Change) string { return c.IndexedMetric() }),
		table.Decimal("New", func(c audit.Change) string { return c.New.Or("removed") }),
		expectedColumn,
		table.Note("Why", func(c audit.Change) string { return c.Message }),
	}
	changes := result.Disagreements()
	return tabulate(fmt.Sprintf("Not what the rule gives (%d)", len(changes)), columns, changes)
}

// verifiedSummary is "" unless the changes were verified.
func verifiedSummary(result audit.Result) string {
	if result.Evidence == nil || len(result.Changes) == 0 {
		return ""
	}
	disagree, unknown := len(result.Disagreements()), result.Unverified()
	return fmt.Sprintf("By the runs of %s: %d agree with the rule, %d disagree, %d could not be checked.",
		result.Evidence.Window.Dates(), len(result.Changes)-disagree-unknown, disagree, unknown)
}
