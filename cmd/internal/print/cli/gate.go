package cli

import (
	"fmt"
	"slices"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model/explain"
	"plumbline/model/gate"
	"plumbline/model/plot"
	"plumbline/model/words"
)

// Gate prints the verdict on a change, and then what moved, in one screen. Markdown notifies nobody.
func (p Printer) Gate(j *gate.Judgement) string {
	const screen, mostShown, mostCauses = 24, 12, 3
	switch p.Format {
	case JSON:
		return object{
			{"verdict", j.Verdict},
			{"causes", j.Causes},
			{"runs", j.Runs},
			{"against", orNull(j.Against)},
			{"series", objects(j.Series, gatedJSON)},
		}.json()
	case CSV:
		return asCSV(objects(j.Series, gatedJSON),
			"id model config metric hardware verdict level value change_pct baseline")
	}
	verdict := explain.GateVerdict(j)
	causes := words.Each(j.Causes[:min(mostCauses, len(j.Causes))], func(cause string) string {
		return "Not checked: " + cause + "."
	})
	closing := explain.GateReach(j)
	switch {
	case j.Verdict == gate.Worse:
		closing = append(closing, `If it is meant, run this again with --accept "REASON", and commit the new file.`)
	case len(j.In(gate.Unsure)) > 0:
		closing = append(closing, "One more run would tell of what is unsure.")
	}
	if p.Format == Markdown {
		rest := p.tables(table.Notes(causes...), whatMoved(j, mostShown), table.Notes(strings.Join(closing, " ")))
		return "**" + md.Text(verdict) + "**\n\n" + rest
	}
	opening := table.Notes(slices.Insert(causes, 0, verdict)...)
	for shown := mostShown; ; shown-- {
		text := p.tables(opening, whatMoved(j, shown), table.Notes(closing...))
		if shown == 1 || strings.Count(text, "\n") < screen {
			return text
		}
	}
}

func whatMoved(j *gate.Judgement, most int) table.Table {
	excused := j.Where(func(s *gate.Series) bool { return s.Excuse != nil })
	moved := slices.Concat(j.In(gate.Worse, gate.Unsure), excused, j.In(gate.Better))
	t := table.Of("", moved[:min(most, len(moved))], func(s *gate.Series) table.Row {
		verdict := string(s.Verdict)
		if s.Excuse != nil {
			verdict = "known"
		}
		return table.Row{
			table.Text("verdict", verdict),
			table.Text("series", s.Name()),
			table.Number("change", s.ChangePct().Percent()),
			table.Optional("from → to", s.Row.Short(s.Level)+" → "+s.Row.Short(s.Value)),
			table.Text("history", plot.Compared(s.Row.Rule, s.Level.Value, s.Before, s.After)),
			table.Text("owner", words.Some(s.Owners, 2, " ")),
			table.Note("note", gateNote(s)),
		}
	})
	if len(moved) > most {
		t.Notes = []string{fmt.Sprintf("And %d more; --format json has them all.", len(moved)-most)}
	}
	return t
}

func gateNote(s *gate.Series) string {
	if s.Excuse != nil {
		return words.Join(" ", s.Excuse.Reason, s.Excuse.Link)
	}
	return s.Why
}

func gatedJSON(s *gate.Series) object {
	return identityJSON(s.Row).with(object{
		{"load", orNull(s.Row.Series().Load)},
		{"verdict", s.Verdict},
		{"level", s.Level},
		{"value", s.Value},
		{"change_pct", s.ChangePct()},
		{"baseline", s.Row.Baseline},
		{"sees_pct", s.SeesPct()},
		{"owners", s.Owners},
		{"note", orNull(gateNote(s))},
	})
}
