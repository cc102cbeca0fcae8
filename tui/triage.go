package tui

import (
	"fmt"
	"slices"
	"strconv"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/triage"
	"plumbline/model/words"
)

// triageScreen lists the incidents across all models, and below them the series of the chosen one.
// The last entry of the upper list stands for every series that has a cause.
type triageScreen struct {
	*app
	findings     triage.Findings
	troubled     []*triage.Diagnosis
	upper, lower cursor
	inSeries     bool
	examined     []*model.Row
}

func (a *app) showTriage() {
	s := &triageScreen{app: a}
	s.reviewChanged(nil)
	a.push(s)
}

func (s *triageScreen) reviewChanged(*review.Review) {
	if rows := s.Review.Rows(); !slices.Equal(rows, s.examined) {
		s.examined, s.findings = rows, triage.Examine(rows)
		s.troubled = s.findings.Troubled()
		s.upper.moveTo(s.upper.at, len(s.findings.Incidents)+1)
	}
}

// incident returns the chosen incident; nil on the last entry.
func (s *triageScreen) incident() *triage.Incident {
	if s.upper.at < len(s.findings.Incidents) {
		return s.findings.Incidents[s.upper.at]
	}
	return nil
}

func (s *triageScreen) series() []*triage.Diagnosis {
	if incident := s.incident(); incident != nil {
		return s.findings.Only(incident).Series
	}
	return s.troubled
}

func (s *triageScreen) ownKeys() []binding {
	onIncident := func(action func(*triage.Incident)) func() {
		return func() {
			if incident := s.incident(); incident != nil {
				action(incident)
			} else {
				s.say(faint, "Choose an incident first.")
			}
		}
	}
	return []binding{
		{keys: "K", hint: "keep", help: "keep the incident's baselines, with one reason and link", action: onIncident(s.promptKeep)},
		{keys: "R", hint: "relax", help: "relax the incident's baselines, with one reason and link", action: onIncident(s.promptRelax)},
		{keys: "e", hint: "bug report", help: "export the incident as a bug report in markdown", action: onIncident(s.export)},
		{keys: "enter", hint: "rows", help: "open these series as rows", action: s.openRows},
		{keys: "tab", hint: "series", help: "move between the incidents and their series", action: func() { s.inSeries = !s.inSeries }},
		{keys: "esc t", hint: "back", action: s.pop},
	}
}

func (s *triageScreen) keys() []binding {
	move := func(by int) {
		if s.inSeries {
			s.lower.moveTo(s.lower.at+by, len(s.series()))
		} else {
			s.choose(s.upper.at + by)
		}
	}
	return slices.Concat(s.ownKeys(), movement(move, func() int { return s.lower.page }), s.commonKeys())
}

func (s *triageScreen) choose(index int) {
	s.upper.moveTo(index, len(s.findings.Incidents)+1)
	s.lower, s.inSeries = cursor{}, false
}

func (s *triageScreen) openRows() {
	var rows []*model.Row
	for _, diagnosis := range s.series() {
		rows = append(rows, diagnosis.Row)
	}
	name := "with a cause"
	if incident := s.incident(); incident != nil {
		name = "incident " + incident.ID
	}
	if s.rows.showOnly(rows, name); s.lower.at < len(rows) {
		s.rows.moveToRow(rows[s.lower.at].ID)
	}
	s.stack = s.stack[:1]
}

func (s *triageScreen) export(incident *triage.Incident) {
	if path, err := s.Backend.Export(incident); err != nil {
		s.fail(err)
	} else {
		s.say(good, "Wrote the bug report: "+path)
	}
}

func (s *triageScreen) promptKeep(incident *triage.Incident) {
	r, rows := s.Review, incident.Worsened()
	open, _ := r.Bulk(rows, false)
	if len(open) == 0 {
		s.say(faint, "None of this incident's rows that got worse awaits a decision.")
		return
	}
	reason, link := reasonFields("needed: it goes in the PR body", review.Note{})
	s.open(&form{
		title: "Keep the baselines of incident " + incident.ID, fields: []*field{reason, link},
		intro: func(width int) []line {
			return plain.wrap("This decides "+words.Count(len(open), "undecided row")+" that got worse: a regression is accepted as seen, and a proposal is rejected.", width)
		},
		submit: func() error { return s.decide(r.KeepBaselines(rows, s.note(reason.value(), link.value()))) },
	})
}

func (s *triageScreen) promptRelax(incident *triage.Incident) {
	r, rows := s.Review, incident.Worsened()
	reason, link := reasonFields("needed: it goes in the PR body", review.Note{})
	f := &form{title: "Relax the baselines of incident " + incident.ID, fields: []*field{reason, link}}
	names := []string{model.ValueGuard, model.ValueCandidate, model.ValueMean}
	for i, name := range names {
		trial, _ := r.RelaxBaselines(rows, name, review.Note{Reason: "a trial"})
		about := []string{"what 99 nights in 100 meet at the new level", "the rule's, from the window's mean", "of the whole window"}[i]
		f.choices = append(f.choices, choice{label: "To " + name, detail: say(fmt.Sprintf("loosens %d · %s", len(trial.Decisions), about))})
	}
	f.submit = func() error {
		return s.decide(r.RelaxBaselines(rows, names[f.chosen.at], s.note(reason.value(), link.value())))
	}
	s.open(f)
}

func (s *triageScreen) view(width, height int) []line {
	lines := []line{rule(bold.of("Triage"), faint.of(s.findings.Summary()), width)}
	lines = append(lines, s.incidentLines(width, clamp(len(s.findings.Incidents)+1, 1, max(2, height/4)), len(lines))...)
	diagnosis := s.series()
	s.lower.moveTo(s.lower.at, len(diagnosis))
	title, remark := "Every series with a cause", ""
	if incident := s.incident(); incident != nil {
		title = fmt.Sprintf("Between %s and %s", incident.Previous, incident.Build)
		remark = words.Some(incident.Drift(), 1, "")
	}
	lines = append(lines, rule(bold.of(title), caution.of(remark), width))
	if len(diagnosis) == 0 {
		return append(lines, faint.of(" No series misses its baseline or has got worse."))
	}
	chosen := diagnosis[s.lower.at]
	foot := block(indent(plain.wrap(words.Join(": ", chosen.Row.Model, string(chosen.Cause), chosen.Story()), width-2), 1), width, 2)
	if height >= 36 {
		chartHeight := clamp(height-len(lines)-len(foot)-len(diagnosis)-3, height/4, height*2/5)
		foot = append(foot, indent(block(chart(chosen.Row, heading(s.sheetOf(chosen.Row), chosen.Row), width-2, chartHeight), width-2, chartHeight), 1)...)
	}
	listHeight := max(0, height-len(lines)-len(foot)-1)
	return slices.Concat(lines, block(s.seriesLines(diagnosis, width, listHeight-1, len(lines)), width, listHeight), []line{rule(nil, nil, width)}, foot)
}

func modelsOf(incident *triage.Incident) string {
	models := incident.Models()
	for i, name := range models {
		models[i] = withoutPublisher(name)
	}
	return words.If(len(models) > 1, fmt.Sprintf("%d: ", len(models))) + words.Some(models, 4, ", ")
}

func (s *triageScreen) incidentLines(width, height, y int) []line {
	incidents := s.findings.Incidents
	from, to := s.upper.visible(s.upper.at, len(incidents)+1, height)
	var cells [][]line
	for _, incident := range incidents[from:min(to, len(incidents))] {
		look := good
		if len(incident.Worsened()) > 0 {
			look = bad
		}
		open, _ := s.Review.Bulk(incident.Worsened(), false)
		cells = append(cells, []line{bold.of(incident.ID), plain.of(incident.Build.Date.Short()), plain.of(incident.Kind()), look.of(incident.Breadth()),
			look.of(incident.Largest().Percent()), count(len(open), plain), plain.of(modelsOf(incident))})
	}
	table := append(grid([]string{"INCIDENT", "DATE", "KIND", "SERIES", "LARGEST>", "OPEN>", "MODELS~"}, cells, width-3),
		plain.of(fmt.Sprintf("Every series with a cause (%d)", len(s.troubled))))
	lines := []line{join(spaces(2), table[0])}
	for i := from; i < to; i++ {
		s.onClick(0, width, y+len(lines), func() { s.choose(i) })
		lines = append(lines, highlighted(join(pointer(i == s.upper.at), spaces(1), table[i-from+1]), i == s.upper.at && !s.inSeries, width))
	}
	return lines
}

// seriesLines gives each series one line or, where its name would be cut, two.
func (s *triageScreen) seriesLines(diagnosis []*triage.Diagnosis, width, height, y int) []line {
	const roomy, numberWidth = 130, 10
	incident, linesEach := s.incident(), 1
	if width < roomy {
		linesEach = 2
	}
	from, to := s.lower.visible(s.lower.at, len(diagnosis), height/linesEach)
	var cells [][]line
	for i := from; i < to; i++ {
		one, row := diagnosis[i], diagnosis[i].Row
		var moved line
		if incident != nil {
			if moved = good.of(incident.Members[i].Move.ChangePct().Percent()); incident.Members[i].Move.Worse {
				moved = moved.in(bad)
			}
		}
		gap := plain
		if one.NightsFailing > 0 {
			gap = bad
		}
		wide := func(text string) line { return plain.of(words.If(linesEach == 1, text)) }
		cells = append(cells, []line{
			wide(row.Model), wide(row.Label()), wide(row.Metric), faint.of(string(one.Cause)), moved, plain.of(one.Latest.Rounded(row.Rule.Decimals).Fit(numberWidth)),
			plain.of(row.Baseline.Fit(numberWidth)), gap.of(one.Gap().Percent()), gap.of(strconv.Itoa(one.NightsFailing)),
		})
	}
	table := grid([]string{"MODEL~", "CONFIG~", "METRIC~", "CAUSE", "MOVED>", "LATEST>", "BASELINE>", "GAP>", "NIGHTS FAILING>"}, cells, width-4)
	lines := []line{join(spaces(3+2*(linesEach-1)), table[0])}
	for i := from; i < to; i++ {
		row, selected := diagnosis[i].Row, i == s.lower.at && s.inSeries
		marks := join(pointer(selected), decisionMark(s.sheetOf(row), row), spaces(1))
		entry := []line{join(marks, table[i-from+1])}
		if linesEach == 2 {
			entry = []line{join(marks, accent.of(elide(withoutPublisher(row.Model)+" · "+row.Title(), width-4))), join(spaces(5), table[i-from+1])}
		}
		for _, l := range entry {
			s.onClick(0, width, y+len(lines), func() { s.lower.at, s.inSeries = i, true })
			lines = append(lines, highlighted(l, selected, width))
		}
	}
	return lines
}
