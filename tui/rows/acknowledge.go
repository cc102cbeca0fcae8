package rows

import (
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// offerToAcknowledge asks once about the dropped builds that alone hold some of the rows back from A.
// What A has just said moves into the prompt, since a long message would cover it.
func (s *Screen) offerToAcknowledge(rows []*model.Row, said string) {
	var held []*model.Row
	var models []*review.ModelReview
	for _, row := range rows {
		m := s.modelOf(row)
		if m == nil || !m.Undecided(row) || !onlyLostARun(m, row) {
			continue
		}
		held = append(held, row)
		if !slices.Contains(models, m) {
			models = append(models, m)
		}
	}
	if len(held) == 0 {
		return
	}
	var lost []string
	for _, m := range models {
		for _, build := range m.DroppedBuilds() {
			lost = append(lost, m.Name+", "+explain.DroppedBuild(build)+".")
		}
	}
	r := s.host.Review()
	note := s.host.Note("", "")
	count := words.Count(len(held), "more row")
	const harmless = "Those runs are in no mean, and nothing else holds these rows back."
	s.host.Say(widget.Plain, "")
	s.host.Ask(&widget.Form{
		Title: fmt.Sprintf("Acknowledge %s, and accept %s?", words.Count(len(lost), "dropped build"), count),
		Intro: append(lost, harmless, "So far: "+said),
		Submit: func() error {
			patch, err := r.Decide(review.Accept, held, note)
			for _, m := range models {
				patch.Exclusions = append(patch.Exclusions, m.AcknowledgeAll(note).Exclusions...)
			}
			if err == nil {
				s.host.Commit(screen.Change{Patch: patch, Then: s.advanceIfDecided})
			}
			return err
		},
	})
}

// onlyLostARun reports whether acknowledging its dropped runs would make a row plain.
func onlyLostARun(m *review.ModelReview, row *model.Row) bool {
	untouched := !m.Reopened(row).Made()
	return untouched && row.News() != model.GotWorse && slices.Equal(m.OpenFlags(row), []model.Flag{model.Dropped})
}
