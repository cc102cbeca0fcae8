package cli

import (
	"fmt"
	"slices"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/audit"
	"plumbline/model/words"
)

// Audit prints what a change does to the baselines, with whatever weakens them first.
func (p Printer) Audit(result audit.Result) string {
	a := auditPrinter{result}
	switch p.Format {
	case JSON:
		out := object{
			{"changes", objects(a.Changes, a.json)},
			{"reworked", objects(a.Reworked, a.json)},
			{"unread", a.Unread},
			{"hidden", a.Hidden},
		}
		if a.isVerified() {
			out = out.with(headerJSON(*a.Evidence))
		}
		return out.json()
	case CSV:
		line := func(c audit.Change) object { return a.json(c).with(object{{"settings", settingsText(c)}}) }
		columns := "file pointer model config metric old new change_pct asserted kind settings" +
			words.If(a.isVerified(), " expected agrees message overridden")
		return asCSV(objects(slices.Concat(a.Changes, a.Reworked), line), columns)
	case Markdown:
		return a.comment()
	}
	return p.tables(append(a.tables(), table.Notes(a.summary()...))...)
}

type auditPrinter struct{ audit.Result }

func (a auditPrinter) isVerified() bool { return a.Evidence != nil }

func (a auditPrinter) json(c audit.Change) object {
	out := object{
		{"file", c.File},
		{"pointer", c.Pointer},
		{"model", c.Model},
		{"config", c.Label()},
		{"metric", c.Metric},
		{"old", c.Old},
		{"new", c.New},
		{"change_pct", c.ChangePct()},
		{"asserted", a.Asserts(c)},
	}
	if c.Kind != "" {
		out = append(out, field{"kind", c.Kind})
	}
	out = append(out, field{"settings", c.Settings})
	if !a.isVerified() {
		return out
	}
	agrees := field{"agrees", nil}
	if c.Expected.Known {
		agrees.value = c.Agrees
	}
	verdict := object{{"expected", c.Expected}, agrees, {"message", orNull(c.Message)}, {"overridden", c.Overridden}}
	return out.with(verdict)
}

func settingsText(c audit.Change) string {
	return words.Some(words.Each(c.Settings, model.SettingChange.String), 6, "; ")
}

func (a auditPrinter) tables() []table.Table {
	counted := func(title string, changes []audit.Change, rowOf func(audit.Change) table.Row) table.Table {
		return table.Of(fmt.Sprintf("%s (%d)", title, len(changes)), changes, rowOf)
	}
	disarmed := "Switched off"
	if a.Enforcement == model.Enforced {
		disarmed = "No longer asserted by a gate"
	}
	return []table.Table{
		table.Of("Not read", a.Unread, unreadRow),
		counted("Not what the rule gives", a.Disagreements(), verdictRow),
		counted("Overridden in the review", a.Overrides(), verdictRow),
		counted("Loosened and removed", a.Of(audit.Relax, audit.Removed, audit.Changed), a.row),
		counted(disarmed, a.Disarmed(), a.row),
		counted("Unchanged, but with a changed workload or server", a.onlyReworked(), a.row),
		counted("Added", a.Of(audit.Added), a.row),
		counted("Tightened", a.Of(audit.Tighten), a.row),
	}
}

// onlyReworked leaves out the numbers that are listed as switched off.
func (a auditPrinter) onlyReworked() []audit.Change {
	return model.Without(a.Reworked, func(c audit.Change) bool { return c.Disarmed })
}

func unreadRow(u audit.Unread) table.Row {
	state := words.IfElse(u.Changed, "changed", "unchanged")
	return table.Row{table.Text("File", u.File), table.Text("State", state), table.Note("Why", u.Cause)}
}

func verdictRow(c audit.Change) table.Row {
	return table.Row{
		table.Group("Model", c.Model),
		table.Group("Config", c.Label()),
		table.Text("Metric", c.IndexedMetric()),
		table.Decimal("New", c.New.Or("removed")),
		table.Decimal("Expected", c.Expected.String()),
		table.Note("Why", c.Message),
	}
}

func (a auditPrinter) row(c audit.Change) table.Row {
	agrees := words.If(a.isVerified() && c.Kind != "", agreement(c))
	return table.Row{
		table.Text("Kind", string(c.Kind)),
		table.Group("Model", c.Model),
		table.Group("Config", c.Label()),
		table.Text("Metric", c.IndexedMetric()),
		table.Decimal("Old", c.Old.Or("N/A")),
		table.Decimal("New", c.New.Or("removed")),
		table.Number("Change", words.If(c.Kind != "", c.ChangePct().Percent())),
		table.Decimal("Expected", c.Expected.String()),
		table.Text("Agrees", agrees),
		table.Note("Why unknown", words.If(agrees == "unknown", c.Message)),
		table.Note("Gate", a.gateText(c)),
		table.Note("Settings changed", settingsText(c)),
	}
}

func agreement(c audit.Change) string {
	switch {
	case c.Agrees:
		return "yes"
	case c.Overridden:
		return "override"
	case c.Disagrees():
		return "no"
	}
	return "unknown"
}

// gateText claims a gate only where one is known to be enforced.
func (a auditPrinter) gateText(c audit.Change) string {
	isOff := !c.Asserted() || c.Moved
	switch {
	case a.Enforcement == model.Enforced:
		return words.IfElse(isOff, "not asserted", "asserted")
	case c.Moved:
		return "moved out of the baselines"
	}
	return words.If(isOff, "switched off")
}

// summary is a few sentences.
func (a auditPrinter) summary() []string {
	unread := a.UnreadChanges()
	leftOut := words.After(", and leaves out ", strings.Join(a.LeftOut, "; "))
	return words.NonEmpty(
		words.If(unread > 0, "Of what could be read: ")+a.counts(),
		a.verdicts(),
		words.If(a.Review != "", "The review in "+a.Review+" gave the inputs"+leftOut+"."),
		words.If(a.Hidden > 0, "--model and --hardware hide "+words.Count(a.Hidden, "more change")+"."),
		words.If(unread > 0, words.Count(unread, "path")+" changed unread."),
	)
}

func (a auditPrinter) counts() string {
	if len(a.Changes)+len(a.Reworked)+a.Hidden+a.UnreadChanges() == 0 {
		return "No baseline changed."
	}
	count := func(kind audit.Kind) int { return len(a.Of(kind)) }
	text := fmt.Sprintf("%d relaxed, %d removed, %d added, %d tightened",
		count(audit.Relax), count(audit.Removed), count(audit.Added), count(audit.Tighten))
	return words.Join("; ",
		words.Join(", ", text, words.Nonzero(count(audit.Changed), "changed in an unknown direction")),
		words.Nonzero(len(a.Disarmed()), "switched off"),
		words.Nonzero(len(a.onlyReworked()), "unchanged with other settings")) + "."
}

func (a auditPrinter) verdicts() string {
	if !a.isVerified() || len(a.Changes) == 0 {
		return ""
	}
	disagree, overridden, unknown := len(a.Disagreements()), len(a.Overrides()), a.Unverified()
	return "By the runs of " + a.Evidence.Window.Dates() + ": " + words.Join(", ",
		fmt.Sprintf("%d agree with the rule", len(a.Changes)-disagree-overridden-unknown),
		words.Nonzero(overridden, "overridden with a reason"),
		fmt.Sprintf("%d disagree, %d could not be checked.", disagree, unknown))
}

// comment fits one GitHub comment: the last table is folded, and it says so if it is cut.
func (a auditPrinter) comment() string {
	blocks := []md.Block{md.Under("## Baseline audit", md.Paragraph(md.Text(strings.Join(a.summary(), " "))))}
	tables := a.tables()
	last := tables[len(tables)-1]
	for _, t := range tables[:len(tables)-1] {
		blocks = append(blocks, md.Under("### "+t.Title, t.Block()))
	}
	const notice = "The rest does not fit in a comment; `plumbline audit --format csv` lists every change."
	return md.FirstPage(append(blocks, md.Folded(last.Title, last.Block())), notice)
}
