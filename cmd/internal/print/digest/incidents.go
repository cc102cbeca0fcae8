package digest

import (
	"math"
	"strings"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// incidentLines counts the incidents, and then tells each. One that is over takes a line, unless it stands alone.
func incidentLines(judged incident.Judgement) []line {
	if len(judged.Incidents) == 0 {
		return nil
	}
	var counts []string
	for _, state := range incident.States {
		counts = append(counts, words.Nonzero(len(judged.In(state)), string(state)))
	}
	all := []line{{text: words.Count(len(judged.Incidents), "incident") + ": " + words.Join(", ", counts...)}}
	shown, isAlone := detail{series: 3, commits: 3}, len(judged.Incidents) == 1
	if isAlone {
		shown.commits = math.MaxInt
	}
	for _, i := range judged.Incidents {
		if !i.State.IsLive() && !isAlone {
			all = append(all, headline(i))
			continue
		}
		all = append(all, inFull(i, shown)...)
		for _, known := range i.Known {
			owners := strings.Fields(known.Owner)
			all = append(all, line{nested: true, text: "known: " + known.Reason, owners: owners, link: known.Link})
		}
		all = append(all, partlyTracked(i)...)
	}
	return all
}

// Incidents tells every incident, in lines that are not cut and that the caller wraps.
func Incidents(judged incident.Judgement) (texts []string) {
	all := incidentLines(judged)
	for n, l := range all {
		text := words.Join(" ", l.label, strings.TrimRight(l.text, " "), credit(l.owners), l.link)
		if l.nested {
			text = "  " + text
		} else if n > 0 && all[n-1].label == "" {
			texts = append(texts, "")
		}
		texts = append(texts, text)
	}
	return texts
}

// IncidentsInMarkdown tells the same as a list. It notifies nobody.
func IncidentsInMarkdown(judged incident.Judgement, links model.Links) string {
	all := incidentLines(judged)
	if len(all) == 0 {
		return ""
	}
	var list strings.Builder
	for _, l := range all[1:] {
		list.WriteString(l.bullet(links))
	}
	return "### " + all[0].text + "\n\n" + list.String() + "\n"
}
