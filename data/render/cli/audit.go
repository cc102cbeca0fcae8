package cli

import (
	"fmt"
	"slices"
	"strconv"

	md "plumbline/data/render/markdown"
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
}

func newChangesJSON(changes []audit.Change) (out []changeJSON) {
	for _, c := range changes {
		out = append(out, changeJSON{c.File, c.Pointer, c.Model, c.Label(), c.Metric, c.Old, c.New, c.ChangePct(), c.Asserted(), c.Kind, c.Settings})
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

// Audit prints what a change does to the baselines, with whatever weakens them first.
func Audit(result audit.Result, format Format) []byte {
	switch format {
	case JSON:
		return AsJSON(struct {
			Changes  []changeJSON `json:"changes"`
			Reworked []changeJSON `json:"reworked"`
		}{newChangesJSON(result.Changes), newChangesJSON(result.Reworked)})
	case CSV:
		table := section{columns: []string{"file", "pointer", "model", "config", "metric", "old>", "new>", "change_pct>", "asserted", "kind", "settings"}}
		for _, c := range slices.Concat(result.Changes, result.Reworked) {
			table.add(c.File, c.Pointer, c.Model, c.Label(), c.Metric, c.Old.String(), c.New.String(), c.ChangePct().String(),
				strconv.FormatBool(c.Asserted()), string(c.Kind), settingsText(c))
		}
		return table.csv()
	}
	table := func(title string, changes []audit.Change, wanted func(audit.Kind) bool) section {
		s := section{columns: []string{"Kind", "Model", "Config", "Metric", "Old>", "New>", "Change>", "Gate", "Settings changed"}}
		for _, c := range changes {
			if wanted(c.Kind) {
				s.add(string(c.Kind), c.Model, c.Label(), c.IndexedMetric(), c.Old.Or("N/A"), c.New.Or("removed"),
					words.If(c.Kind != "", c.ChangePct().Percent()), words.If(!c.Asserted(), "not ")+"asserted", settingsText(c))
			}
		}
		s.title = fmt.Sprintf("%s (%d)", title, len(s.rows))
		return s
	}
	anyKind := func(audit.Kind) bool { return true }
	sections := []section{
		table("Loosened and removed", result.Changes, audit.Kind.Weakens),
		table("No longer asserted by a gate", result.Disarmed(), anyKind),
		table("Unchanged, but with a changed workload or server", slices.DeleteFunc(slices.Clone(result.Reworked), func(c audit.Change) bool { return c.Disarmed }), anyKind),
		table("Added", result.Changes, func(kind audit.Kind) bool { return kind == audit.Added }),
		table("Tightened", result.Changes, func(kind audit.Kind) bool { return kind == audit.Tighten }),
	}
	if format == Markdown {
		return auditComment(auditSummary(result), sections)
	}
	return render(format, append(sections, note(auditSummary(result)))...)
}

func auditSummary(result audit.Result) string {
	if len(result.Changes)+len(result.Reworked) == 0 {
		return "No baseline changed."
	}
	return fmt.Sprintf("%d relaxed, %d removed, %d added, %d tightened%s%s%s.",
		result.Count(audit.Relax), result.Count(audit.Removed), result.Count(audit.Added), result.Count(audit.Tighten),
		words.If(result.Count(audit.Changed) > 0, fmt.Sprintf(", %d changed in an unknown direction", result.Count(audit.Changed))),
		words.If(len(result.Disarmed()) > 0, fmt.Sprintf("; %d no longer asserted", len(result.Disarmed()))),
		words.If(len(result.Reworked) > 0, fmt.Sprintf("; %d unchanged with other settings", len(result.Reworked))))
}

// auditComment fits one GitHub comment: the last section is folded, and says so if it is cut.
func auditComment(summary string, sections []section) []byte {
	blocks := []md.Block{md.Under("## Baseline audit", md.Paragraph(summary))}
	for i, s := range sections {
		block := md.Block{Open: md.Header(s.columns...)}
		for _, cells := range s.rows {
			for n := range cells {
				cells[n] = md.Cell(cells[n])
			}
			block.Lines = append(block.Lines, md.Row(cells...))
		}
		if i == len(sections)-1 {
			blocks = append(blocks, md.Folded(s.title, block))
		} else {
			blocks = append(blocks, md.Under("### "+s.title, block))
		}
	}
	return []byte(md.FirstPage(blocks, "The rest does not fit in a comment; `plumbline audit --format csv` lists every change."))
}
