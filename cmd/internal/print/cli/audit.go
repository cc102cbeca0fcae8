package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/audit"
	"plumbline/model/words"
)

type changeJSON struct {
	File      string                `json:"file"`
	Pointer   string                `json:"pointer"`
	Model     string                `json:"model"`
	Config    string                `json:"config"`
	Metric    string                `json:"metric"`
	Old       model.Number          `json:"old"`
	New       model.Number          `json:"new"`
	ChangePct model.Number          `json:"change_pct"`
	Asserted  bool                  `json:"asserted"`
	Kind      audit.Kind            `json:"kind,omitempty"`
	Settings  []model.SettingChange `json:"settings"`
	*verdictJSON
}

func newChangesJSON(result audit.Result, changes []audit.Change) (out []changeJSON) {
	for _, c := range changes {
		out = append(out, changeJSON{
			File:        c.File,
			Pointer:     c.Pointer,
			Model:       c.Model,
			Config:      c.Label(),
			Metric:      c.Metric,
			Old:         c.Old,
			New:         c.New,
			ChangePct:   c.ChangePct(),
			Asserted:    result.Asserts(c),
			Kind:        c.Kind,
			Settings:    c.Settings,
			verdictJSON: newVerdictJSON(result, c),
		})
	}
	return out
}

type auditJSON struct {
	Changes  []changeJSON   `json:"changes"`
	Reworked []changeJSON   `json:"reworked"`
	Unread   []audit.Unread `json:"unread"`
	Hidden   int            `json:"hidden"`
	*headerJSON
}

func newAuditJSON(result audit.Result) auditJSON {
	out := auditJSON{
		Changes:  newChangesJSON(result, result.Changes),
		Reworked: newChangesJSON(result, result.Reworked),
		Unread:   result.Unread,
		Hidden:   result.Hidden,
	}
	if result.Evidence != nil {
		out.headerJSON = new(newHeaderJSON(*result.Evidence))
	}
	return out
}

func settingsText(change audit.Change) string {
	var settings []string
	for _, setting := range change.Settings {
		settings = append(settings, setting.String())
	}
	return words.Some(settings, 6, "; ")
}

func changeCSVColumns(result audit.Result) table.Columns[audit.Change] {
	columns := table.Columns[audit.Change]{
		table.Text("file", func(c audit.Change) string { return c.File }),
		table.Text("pointer", func(c audit.Change) string { return c.Pointer }),
		table.Text("model", func(c audit.Change) string { return c.Model }),
		table.Text("config", func(c audit.Change) string { return c.Label() }),
		table.Text("metric", func(c audit.Change) string { return c.Metric }),
		table.Number("old", func(c audit.Change) string { return c.Old.String() }),
		table.Number("new", func(c audit.Change) string { return c.New.String() }),
		table.Number("change_pct", func(c audit.Change) string { return c.ChangePct().String() }),
		table.Text("asserted", func(c audit.Change) string { return strconv.FormatBool(result.Asserts(c)) }),
		table.Text("kind", func(c audit.Change) string { return string(c.Kind) }),
		table.Text("settings", settingsText),
	}
	return append(columns, verdictCSVColumns(result)...)
}

func changeColumns(result audit.Result) table.Columns[audit.Change] {
	numbers := table.Columns[audit.Change]{
		table.Text("Kind", func(c audit.Change) string { return string(c.Kind) }),
		table.Group("Model", func(c audit.Change) string { return c.Model }),
		table.Group("Config", func(c audit.Change) string { return c.Label() }),
		table.Text("Metric", func(c audit.Change) string { return c.IndexedMetric() }),
		table.Decimal("Old", func(c audit.Change) string { return c.Old.Or("N/A") }),
		table.Decimal("New", func(c audit.Change) string { return c.New.Or("removed") }),
		table.Number("Change", func(c audit.Change) string {
			if c.Kind == "" {
				return ""
			}
			return c.ChangePct().Percent()
		}),
	}
	notes := table.Columns[audit.Change]{
		table.Note("Gate", func(c audit.Change) string { return gateText(result.Enforcement, c) }),
		table.Note("Settings changed", settingsText),
	}
	return slices.Concat(numbers, verdictColumns(result), notes)
}

// gateText claims a gate only where one is known to be enforced.
func gateText(gate model.Enforcement, change audit.Change) string {
	on := change.Asserted() && !change.Moved
	switch {
	case gate == model.Enforced && on:
		return "asserted"
	case gate == model.Enforced:
		return "not asserted"
	case change.Moved:
		return "moved out of the baselines"
	case !on:
		return "switched off"
	}
	return ""
}

// disarmedTitle names the numbers that were switched off.
func disarmedTitle(gate model.Enforcement) string {
	if gate == model.Enforced {
		return "No longer asserted by a gate"
	}
	return "Switched off"
}

// Audit prints what a change does to the baselines, with whatever weakens them first.
func Audit(result audit.Result, format Format) []byte {
	switch format {
	case JSON:
		return AsJSON(newAuditJSON(result))
	case CSV:
		return tabulate("", changeCSVColumns(result), slices.Concat(result.Changes, result.Reworked)).csv()
	case Markdown:
		return auditComment(md.Text(strings.Join(auditSummary(result), " ")), auditSections(result))
	}
	return render(format, append(auditSections(result), note(auditSummary(result)...))...)
}

var unreadColumns = table.Columns[audit.Unread]{
	table.Text("File", func(u audit.Unread) string { return u.File }),
	table.Text("State", func(u audit.Unread) string {
		if u.Changed {
			return "changed"
		}
		return "unchanged"
	}),
	table.Note("Why", func(u audit.Unread) string { return u.Cause }),
}

func auditSections(result audit.Result) []section {
	counted := func(title string, changes []audit.Change) section {
		return tabulate(fmt.Sprintf("%s (%d)", title, len(changes)), changeColumns(result), changes)
	}
	return []section{
		tabulate("Not read", unreadColumns, result.Unread),
		notTheRules("Not what the rule gives", result.Disagreements()),
		notTheRules("Overridden in the review", result.Overrides()),
		counted("Loosened and removed", result.Of(audit.Relax, audit.Removed, audit.Changed)),
		counted(disarmedTitle(result.Enforcement), result.Disarmed()),
		counted("Unchanged, but with a changed workload or server", onlyReworked(result)),
		counted("Added", result.Of(audit.Added)),
		counted("Tightened", result.Of(audit.Tighten)),
	}
}

// onlyReworked leaves out the numbers that are listed as switched off.
func onlyReworked(result audit.Result) []audit.Change {
	return slices.DeleteFunc(slices.Clone(result.Reworked), func(c audit.Change) bool { return c.Disarmed })
}

// auditSummary is a few sentences.
func auditSummary(result audit.Result) []string {
	sentences := []string{changeCounts(result)}
	if verified := verifiedSummary(result); verified != "" {
		sentences = append(sentences, verified)
	}
	if result.Review != "" {
		leftOut := ""
		if len(result.LeftOut) > 0 {
			leftOut = ", and leaves out " + strings.Join(result.LeftOut, "; ")
		}
		sentences = append(sentences, "The review in "+result.Review+" gave the inputs"+leftOut+".")
	}
	if result.Hidden > 0 {
		sentences = append(sentences, "--model and --hardware hide "+words.Count(result.Hidden, "more change")+".")
	}
	if unread := result.UnreadChanges(); unread > 0 {
		sentences[0] = "Of what could be read: " + sentences[0]
		sentences = append(sentences, words.Count(unread, "path")+" changed unread.")
	}
	return sentences
}

func changeCounts(result audit.Result) string {
	if len(result.Changes)+len(result.Reworked)+result.Hidden+result.UnreadChanges() == 0 {
		return "No baseline changed."
	}
	count := func(kind audit.Kind) int { return len(result.Of(kind)) }
	text := fmt.Sprintf("%d relaxed, %d removed, %d added, %d tightened",
		count(audit.Relax), count(audit.Removed), count(audit.Added), count(audit.Tighten))
	return words.Join("; ",
		words.Join(", ", text, words.Nonzero(count(audit.Changed), "changed in an unknown direction")),
		words.Nonzero(len(result.Disarmed()), "switched off"),
		words.Nonzero(len(onlyReworked(result)), "unchanged with other settings")) + "."
}

// auditComment fits one GitHub comment: the last section is folded, and says so if it is cut.
func auditComment(summary string, sections []section) []byte {
	blocks := []md.Block{md.Under("## Baseline audit", md.Paragraph(summary))}
	for i, s := range sections {
		block := s.markdownTable()
		if i == len(sections)-1 {
			blocks = append(blocks, md.Folded(s.title, block))
		} else {
			blocks = append(blocks, md.Under("### "+s.title, block))
		}
	}
	const notice = "The rest does not fit in a comment; `plumbline audit --format csv` lists every change."
	return []byte(md.FirstPage(blocks, notice))
}
