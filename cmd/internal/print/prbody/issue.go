package prbody

import (
	"fmt"
	"slices"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// seeTheRest ends an issue or a comment that would be too long.
const seeTheRest = "_The rest does not fit here._"

// Issue is a bug report that fits in one issue. Its title is plain text, as GitHub takes it.
func Issue(i *incident.Incident, links model.Links, reproduce string) (title, body string) {
	blocks := slices.Insert(bugReport(i, links), 1, reproduction(reproduce)) // before the lists, which may be cut
	blocks[0].Open = ""
	return bugTitle(i, words.Clean), md.FirstPage(blocks, seeTheRest)
}

// Worsening is the comment on an incident that has grown since its issue gave a size, in percent.
func Worsening(i *incident.Incident, told float64, newest *model.Build, links model.Links) string {
	lead := fmt.Sprintf("**It has got worse**, from %.0f%%. As of %s: %s.",
		told, linkedBuild(newest, links), md.Cell(explain.Incident(i)))
	return md.FirstPage([]md.Block{md.Under(lead, membersTable(i, i.Members))}, seeTheRest)
}

// Recovery is the comment on an incident that is over.
func Recovery(i *incident.Incident, links model.Links) string {
	lead := "**Recovered.** " + md.Cell(explain.Incident(i)) + "."
	if fix := i.Recovery(); fix != nil {
		lead += " The first good run was " + linkedBuild(fix.Build, links) + "."
	}
	return md.FirstPage([]md.Block{md.Paragraph(lead), fixCommits(i, links)}, seeTheRest)
}
