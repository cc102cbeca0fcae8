package cli

import (
	"bytes"
	"fmt"
	"slices"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/gate"
	"plumbline/model/plot"
	"plumbline/model/words"
)

type gateJSON struct {
	Verdict gate.Verdict `json:"verdict"`
	Causes  []string     `json:"causes"`
	Runs    int          `json:"runs"`
	Against *string      `json:"against"`
	Series  []gatedJSON  `json:"series"`
}

type gatedJSON struct {
	identityJSON `json:",inline"`
	Load         *string      `json:"load"`
	Verdict      gate.Verdict `json:"verdict"`
	Level        model.Number `json:"level"`
	Value        model.Number `json:"value"`
	ChangePct    model.Number `json:"change_pct"`
	Baseline     model.Number `json:"baseline"`
	SeesPct      model.Number `json:"sees_pct"`
	Owners       []string     `json:"owners"`
	Note         *string      `json:"note"`
}

func newGateJSON(j *gate.Judgement) gateJSON {
	out := gateJSON{Verdict: j.Verdict, Causes: j.Causes, Runs: j.Runs, Against: optional(j.Against)}
	for _, s := range j.Series {
		out.Series = append(out.Series, gatedJSON{
			identityJSON: newIdentityJSON(s.Row),
			Load:         optional(s.Row.Series().Load),
			Verdict:      s.Verdict,
			Level:        s.Level,
			Value:        s.Value,
			ChangePct:    s.ChangePct(),
			Baseline:     s.Row.Baseline,
			SeesPct:      s.SeesPct(),
			Owners:       s.Owners,
			Note:         optional(gateNote(s)),
		})
	}
	return out
}

func gateNote(s *gate.Series) string {
	if s.Excuse != nil {
		return words.Join(" ", s.Excuse.Reason, s.Excuse.Link)
	}
	return s.Why
}

func gateVerdict(s *gate.Series) string {
	if s.Excuse != nil {
		return "known"
	}
	return string(s.Verdict)
}

var gateColumns = table.Columns[*gate.Series]{
	table.Text("verdict", gateVerdict),
	table.Text("series", (*gate.Series).Name),
	table.Number("change", func(s *gate.Series) string { return s.ChangePct().Percent() }),
	table.Optional("from → to", func(s *gate.Series) string {
		return explain.Measured(s.Level) + " → " + explain.Measured(s.Value)
	}),
	table.Text("history", func(s *gate.Series) string {
		return plot.Compared(s.Row.Rule, s.Level.Value, s.Before, s.After)
	}),
	table.Text("owner", func(s *gate.Series) string { return words.Some(s.Owners, 2, " ") }),
	table.Note("note", gateNote),
}

var gateCSVColumns = table.Columns[gatedJSON]{
	table.Text("id", func(s gatedJSON) string { return string(s.ID) }),
	table.Text("model", func(s gatedJSON) string { return s.Model }),
	table.Text("config", func(s gatedJSON) string { return s.Config }),
	table.Text("metric", func(s gatedJSON) string { return s.Metric }),
	table.Text("hardware", func(s gatedJSON) string { return orEmpty(s.Hardware) }),
	table.Text("verdict", func(s gatedJSON) string { return string(s.Verdict) }),
	table.Number("level", func(s gatedJSON) string { return s.Level.String() }),
	table.Number("value", func(s gatedJSON) string { return s.Value.String() }),
	table.Number("change_pct", func(s gatedJSON) string { return s.ChangePct.String() }),
	table.Number("baseline", func(s gatedJSON) string { return s.Baseline.String() }),
}

// Gate prints the verdict on a change, and then what moved, in one screen. Markdown notifies nobody.
func Gate(j *gate.Judgement, format Format) []byte {
	switch format {
	case JSON:
		return AsJSON(newGateJSON(j))
	case CSV:
		return tabulate("", gateCSVColumns, newGateJSON(j).Series).csv()
	}
	const screen, mostShown = 24, 12
	var digest []byte
	for shown := mostShown; shown > 0; shown-- {
		if digest = gateDigest(j, shown, format); format == Markdown || bytes.Count(digest, []byte("\n")) < screen {
			break
		}
	}
	return digest
}

func gateDigest(j *gate.Judgement, most int, format Format) []byte {
	const mostCauses = 3
	excused := j.Where(func(s *gate.Series) bool { return s.Excuse != nil })
	moved := slices.Concat(j.In(gate.Worse, gate.Unsure), excused, j.In(gate.Better))
	shown := tabulate("", gateColumns, moved[:min(most, len(moved))])
	if len(moved) > most {
		shown.notes = []string{fmt.Sprintf("And %d more; --format json has them all.", len(moved)-most)}
	}
	var causes []string
	for _, cause := range j.Causes[:min(mostCauses, len(j.Causes))] {
		causes = append(causes, "Not checked: "+cause+".")
	}
	closing := explain.GateReach(j)
	switch {
	case j.Verdict == gate.Worse:
		closing = append(closing, `If it is meant, run this again with --accept "REASON", and commit the new file.`)
	case len(j.In(gate.Unsure)) > 0:
		closing = append(closing, "One more run would tell of what is unsure.")
	}
	if format != Markdown {
		return render(format, note(append([]string{explain.GateVerdict(j)}, causes...)...), shown, note(closing...))
	}
	verdict := "**" + md.Text(explain.GateVerdict(j)) + "**\n\n"
	return append([]byte(verdict), render(format, note(causes...), shown, note(words.Join(" ", closing...)))...)
}
