package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/triage"
	"plumbline/model/words"
)

// How much of an open incident is shown beside others.
const (
	mostMembers = 3
	mostCommits = 3
)

// incidentTitle is "OPEN 11012: 16 series worse by up to 40.2% since Jun 4 in BAGEL", in two parts.
func incidentTitle(incident *triage.Incident) (state, text string) {
	switch {
	case incident.Known != nil:
		state = "KNOWN"
	case incident.IsOpen():
		state = "OPEN"
	case len(incident.Worsened()) > 0:
		state = "RECOVERED"
	case incident.Members[0].Row.Rule.Better != "":
		state = "BETTER"
	default:
		state = "MOVED"
	}
	return state, incident.ID + ": " + explain.Incident(incident)
}

// isToldInFull is false of an incident that takes one line.
func isToldInFull(incident *triage.Incident, findings triage.Findings) bool {
	return incident.IsOpen() || len(findings.Incidents) == 1
}

// incidentFacts gives the builds, the settings, the suspects and the largest moves, a line each.
func incidentFacts(incident *triage.Incident, alone bool) []string {
	facts := []string{fmt.Sprintf("%s, between %s and %s", incident.Kind(), incident.Previous, incident.Build)}
	if drift := incident.Drift(); len(drift) > 0 {
		facts = append(facts, "setting changed: "+words.Some(drift, 2, "; "))
	}
	commits := incident.Suspects.Commits
	if len(commits) > 0 {
		facts = append(facts, "suspects: "+explain.SuspectCount(incident.Suspects))
	}
	if !alone {
		commits = commits[:min(mostCommits, len(commits))]
	}
	for _, commit := range commits {
		facts = append(facts, "  "+explain.Suspect(commit))
	}
	if alone {
		return facts
	}
	shown := incident.Members[:min(mostMembers, len(incident.Worsened()))]
	for _, member := range shown {
		facts = append(facts, explain.Moved(member, len(incident.MainModels()) > 1))
	}
	if more := len(incident.Members) - len(shown); more > 0 {
		facts = append(facts, fmt.Sprintf("and %d more; in all, %s", more, incident.Breadth()))
	}
	return facts
}

// incidentSections tells the incidents as text, the most harmful first.
func incidentSections(findings triage.Findings) []section {
	var sections []section
	var brief section
	for _, incident := range findings.Incidents {
		state, text := incidentTitle(incident)
		if !isToldInFull(incident, findings) {
			brief.notes = append(brief.notes, state+" "+text)
			continue
		}
		s := section{title: words.Join("  ", state+" "+text, strings.Join(incident.Owners, " "))}
		if incident.Known != nil {
			s.notes = append(s.notes, "  known: "+explain.KnownWords(incident.Known))
		}
		for _, fact := range incidentFacts(incident, len(findings.Incidents) == 1) {
			s.notes = append(s.notes, "  "+fact)
		}
		sections = append(sections, s)
	}
	sections = append(sections, brief)
	if len(findings.Incidents) > 0 {
		sections = slices.Insert(sections, 0, note(incidentsHeading(findings)))
	}
	return sections
}

func incidentsHeading(findings triage.Findings) string {
	open, known := 0, 0
	for _, incident := range findings.Incidents {
		if incident.IsOpen() && incident.Known != nil {
			known++
		} else if incident.IsOpen() {
			open++
		}
	}
	counts := words.Join(", ", fmt.Sprintf("%d open", open), words.Nonzero(known, "known"))
	return fmt.Sprintf("Incidents, the most harmful first: %s, of %d", counts, len(findings.Incidents))
}

// incidentsInMarkdown tells the same as a list. It notifies nobody.
func incidentsInMarkdown(findings triage.Findings, links model.Links) []byte {
	if len(findings.Incidents) == 0 {
		return nil
	}
	var out bytes.Buffer
	out.WriteString("### " + incidentsHeading(findings) + "\n\n")
	for _, incident := range findings.Incidents {
		state, text := incidentTitle(incident)
		line := "- **" + md.Link(state, links.BuildURL(incident.Build)) + "** " + md.Cell(text)
		for _, owner := range incident.Owners {
			line += " " + md.Name(owner)
		}
		out.WriteString(line + "\n")
		if !isToldInFull(incident, findings) {
			continue
		}
		if known := incident.Known; known != nil {
			said := words.Join(" ", md.Cell(known.Reason), trackingLink(known.Link), md.Name(known.Owner))
			out.WriteString("  - known: " + said + "\n")
		}
		for _, fact := range incidentFacts(incident, len(findings.Incidents) == 1) {
			indent := "  "
			if strings.HasPrefix(fact, " ") {
				indent = "    "
			}
			out.WriteString(indent + "- " + md.Text(fact) + "\n")
		}
	}
	return append(out.Bytes(), '\n')
}

func trackingLink(address string) string {
	if address == "" {
		return ""
	}
	return md.Link("tracking", address)
}

var memberColumns = table.Columns[triage.Member]{
	table.Group("Model", func(m triage.Member) string { return m.Row.Model }),
	table.Group("Config", func(m triage.Member) string { return m.Row.Label() }),
	table.Text("Metric", func(m triage.Member) string { return m.Row.Metric }),
	table.Decimal("Before", func(m triage.Member) string { return model.Some(m.Move.Before).Short() }),
	table.Decimal("After", func(m triage.Member) string { return model.Some(m.Move.After).Short() }),
	table.Number("Change", func(m triage.Member) string { return explain.Compare(m.Row, m.Move.ChangePct()).String() }),
	table.Decimal("Latest", func(m triage.Member) string { return m.Latest.Short() }),
	table.Decimal("Baseline", func(m triage.Member) string { return m.Row.Baseline.Short() }),
	table.Text("ID", func(m triage.Member) string { return string(m.Row.ID) }),
}

var diagnosisColumns = table.Columns[*triage.Diagnosis]{
	table.Group("Model", func(d *triage.Diagnosis) string { return d.Row.Model }),
	table.Group("Config", func(d *triage.Diagnosis) string { return d.Row.Label() }),
	table.Text("Metric", func(d *triage.Diagnosis) string { return d.Row.Metric }),
	table.Decimal("Latest", func(d *triage.Diagnosis) string { return d.Latest.Short() }),
	table.Decimal("Baseline", func(d *triage.Diagnosis) string { return d.Row.Baseline.Short() }),
	table.Number("Vs baseline", func(d *triage.Diagnosis) string { return explain.Compare(d.Row, d.Gap()).String() }),
	table.Number("Nights failing", func(d *triage.Diagnosis) string {
		if !d.Row.Baseline.Known {
			return ""
		}
		return strconv.Itoa(d.NightsFailing)
	}),
	table.Text("ID", func(d *triage.Diagnosis) string { return string(d.Row.ID) }),
	table.Note("What happened", whatHappened),
	table.Note("Known", func(d *triage.Diagnosis) string {
		if d.Known == nil {
			return ""
		}
		return "known: " + explain.KnownWords(d.Known)
	}),
}

// whatHappened leaves out what the table's title says.
func whatHappened(d *triage.Diagnosis) string {
	if len(d.Row.AllSeries) == 1 && (d.Cause == triage.NeverMet || d.Cause == triage.Noise) {
		return ""
	}
	running := *d
	running.Stopped = false
	return running.Story()
}

var causeTitles = map[triage.Cause]string{
	triage.Step:     "moved to a worse level",
	triage.Spike:    "had a bad night",
	triage.Creep:    "got worse slowly",
	triage.NeverMet: "missed the baseline in every week",
	triage.Noise:    "missed the baseline within the usual spread",
}

// seriesSections lists, by cause, the series whose cause is no incident, and then those that have stopped.
// An incident that stands alone has all its series listed.
func seriesSections(findings triage.Findings) []section {
	var sections []section
	var advice string
	switch {
	case len(findings.Incidents) == 1:
		only := findings.Incidents[0]
		sections = append(sections, tabulate("Its series: "+only.Breadth(), memberColumns, only.Members))
	case len(findings.Incidents) > 1:
		advice = "--incident ID lists all of an incident's series and suspects."
	}
	told := map[*triage.Diagnosis]bool{}
	for _, incident := range findings.Incidents {
		for _, member := range incident.Members {
			told[member.Diagnosis] = told[member.Diagnosis] || member.IsCause()
		}
	}
	troubled := findings.Troubled()
	for _, cause := range triage.Troubles {
		series := slices.DeleteFunc(slices.Clone(troubled), func(d *triage.Diagnosis) bool {
			return d.Cause != cause || told[d]
		})
		title := fmt.Sprintf("%s: %s %s", cause, words.Count(len(series), "series"), causeTitles[cause])
		sections = append(sections, tabulate(title, diagnosisColumns, series))
	}
	closing := note(findings.Summary())
	if advice != "" {
		closing.notes = append(closing.notes, advice)
	}
	closing.notes = append(closing.notes, suspectNotes(findings)...)
	return append(sections, stoppedSection(troubled), closing)
}

// suspectNotes says, once each, why open incidents lack suspects.
func suspectNotes(findings triage.Findings) []string {
	var notes []string
	for _, incident := range findings.Incidents {
		if note := incident.Suspects.Note; note != "" && incident.IsOpen() && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

// stoppedSection gives a line to the series of a config that were last seen on one day, the latest first.
func stoppedSection(series []*triage.Diagnosis) section {
	type silence struct {
		model, config string
		last          model.Date
	}
	var silences []silence
	metrics := map[silence][]string{}
	count := 0
	for _, d := range series {
		if !d.Stopped {
			continue
		}
		key := silence{model: d.Row.Model, config: d.Row.Label(), last: d.Last.Date}
		if metrics[key] == nil {
			silences = append(silences, key)
		}
		metrics[key] = append(metrics[key], d.Row.Metric)
		count++
	}
	slices.SortStableFunc(silences, func(a, b silence) int { return cmp.Compare(b.last, a.last) })
	return tabulate(words.Count(count, "series")+" stopped reporting", table.Columns[silence]{
		table.Group("Model", func(s silence) string { return s.model }),
		table.Text("Config", func(s silence) string { return s.config }),
		table.Text("Last on", func(s silence) string { return s.last.Short() }),
		table.Text("Metrics", func(s silence) string {
			if len(metrics[s]) == 1 {
				return metrics[s][0]
			}
			return words.Count(len(metrics[s]), "metric")
		}),
	}, silences)
}
