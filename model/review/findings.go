package review

import (
	"slices"

	"plumbline/model/triage"
)

// Findings is the triage of the review's rows, with the owners and the suspects of each incident.
func (r *Review) Findings() triage.Findings {
	findings := triage.Examine(r.Rows()).WithKnown(r.Known)
	for _, incident := range findings.Incidents {
		incident.Owners = r.OwnersOf(incident.Models())
		for _, suspects := range r.Suspects {
			if suspects.Between == incident.Keys() {
				incident.Suspects = suspects
			}
		}
	}
	return findings
}

// OwnersOf lists the owners of some models, each once.
func (r *Review) OwnersOf(models []string) []string {
	var owners []string
	for _, m := range r.Models {
		for _, owner := range m.Owners {
			if slices.Contains(models, m.Name) && !slices.Contains(owners, owner) {
				owners = append(owners, owner)
			}
		}
	}
	return owners
}
