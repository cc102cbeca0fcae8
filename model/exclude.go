package model

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model/words"
)

// ExclusionRequest says which nights to leave out, or to take back.
type ExclusionRequest struct {
	Nights []string
	Before bool // everything before the one night named
	Row    *Row // nil: every row of every model
}

// frozenListed returns the rows as they were frozen, with all their nights; the spare ones only if any is listed.
func (m *ModelReview) frozenListed() []*Row {
	if len(m.listed) == len(m.Frozen) {
		return m.Frozen
	}
	return slices.Concat(m.Frozen, m.SpareRows())
}

// nights returns the frozen nights of the rows that the request covers.
func (m *ModelReview) nights(request ExclusionRequest) []*Night {
	var nights []*Night
	seen := map[*Night]bool{}
	for _, row := range m.frozenListed() {
		if request.Row != nil && request.Row.ID != row.ID || m.hides(row) {
			continue
		}
		for i := range row.Tracks {
			for _, night := range row.Tracks[i].Nights {
				if !seen[night] {
					seen[night] = true
					nights = append(nights, night)
				}
			}
		}
	}
	slices.SortStableFunc(nights, func(a, b *Night) int { return int(a.Date - b.Date) })
	return nights
}

// Exclude leaves nights out. The rows are judged again, and their decisions reopen.
func (r *Review) Exclude(request ExclusionRequest, note Note) (Patch, error) {
	var patch Patch
	if err := note.check(true, "leaving nights out"); err != nil {
		return patch, err
	}
	named := make([]*Night, len(request.Nights))
	for i, key := range request.Nights {
		if named[i] = r.findNight(key); named[i] == nil {
			return patch, fmt.Errorf("these rows have no run in a build or on a date %q; the window is %s", key,
				words.Join(", ", r.Window.From.String()+" to "+r.Window.To.String(), r.Window.Builds()))
		}
	}
	for _, m := range r.Models {
		old := m.Answers.Exclusions
		exclusion := Exclusion{Note: note, Hardware: m.hardware, Before: words.If(request.Before, request.Nights[0])}
		if request.Row != nil {
			exclusion.Row = request.Row.ID
		}
		for _, night := range m.nights(request) {
			key := ""
			if at := slices.IndexFunc(request.Nights, night.Is); at >= 0 && !request.Before {
				key = request.Nights[at]
			} else if at < 0 && request.Before && night.precedes(named[0]) {
				key = night.Key()
			}
			isLeftOut := func(e Exclusion) bool {
				return e.Row == exclusion.Row && e.Hardware == exclusion.Hardware && slices.Contains(e.Nights, key)
			}
			if key != "" && !isLeftOut(exclusion) && !slices.ContainsFunc(old, isLeftOut) {
				exclusion.Nights = append(exclusion.Nights, key)
			}
		}
		if len(exclusion.Nights) > 0 {
			patch.Exclusions = append(patch.Exclusions, ExclusionChange{Model: m.Name, Old: old, New: append(slices.Clone(old), exclusion)})
		}
	}
	return patch, nil
}

func (n *Night) precedes(other *Night) bool {
	return n.Date < other.Date || n.Date == other.Date && n.Build != "" && CompareBuilds(n.Build, other.Build) < 0
}

// findNight returns a night on which any row ran, even if the run was dropped.
func (r *Review) findNight(key string) *Night {
	for _, m := range r.Models {
		for _, row := range m.frozenListed() {
			for _, track := range row.Tracks {
				nights := slices.Clone(track.Nights)
				for i := range track.Drops {
					nights = append(nights, &track.Drops[i].Night)
				}
				if at := slices.IndexFunc(nights, func(n *Night) bool { return n.Is(key) }); at >= 0 {
					return nights[at]
				}
			}
		}
	}
	return nil
}

// Include takes back exclusions that were made for the same row, or for whole models.
func (r *Review) Include(request ExclusionRequest) (Patch, error) {
	var patch Patch
	for _, m := range r.Models {
		var kept []Exclusion
		for _, exclusion := range m.Answers.Exclusions {
			if (request.Row == nil || request.Row.ID == exclusion.Row) && (m.hardware == "" || strings.EqualFold(m.hardware, exclusion.Hardware)) {
				if request.Before && slices.Contains(request.Nights, exclusion.Before) {
					continue
				}
				rest := slices.DeleteFunc(slices.Clone(exclusion.Nights), func(key string) bool {
					return !request.Before && slices.Contains(request.Nights, key)
				})
				if len(rest) < len(exclusion.Nights) {
					exclusion.Nights, exclusion.Before = rest, ""
				}
			}
			if len(exclusion.Nights) > 0 {
				kept = append(kept, exclusion)
			}
		}
		if !sameExclusions(kept, m.Answers.Exclusions) {
			patch.Exclusions = append(patch.Exclusions, ExclusionChange{Model: m.Name, Old: m.Answers.Exclusions, New: kept})
		}
	}
	if patch.Empty() {
		return patch, fmt.Errorf("%s is not left out here; `plumbline status` lists what is", strings.Join(request.Nights, ", "))
	}
	return patch, nil
}

// Withdraw takes back one exclusion as a whole.
func (m *ModelReview) Withdraw(index int) Patch {
	old := m.Answers.Exclusions
	return Patch{Exclusions: []ExclusionChange{{Model: m.Name, Old: old, New: slices.Delete(slices.Clone(old), index, index+1)}}}
}
