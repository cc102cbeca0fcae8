package model

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model/words"
)

// Leave says which nights to leave out, or to take back.
type Leave struct {
	Nights []string
	Before bool // everything before the one night named
	Row    *Row // nil: every row of every model
}

// frozenListed returns the rows as they were frozen, with all their nights; the spare ones only if any is listed.
func (s *Sheet) frozenListed() []*Row {
	if len(s.listed) == len(s.Frozen) {
		return s.Frozen
	}
	return slices.Concat(s.Frozen, s.SpareRows())
}

// nights returns the frozen nights of the rows that the request covers.
func (s *Sheet) nights(leave Leave) []*Night {
	var nights []*Night
	seen := map[*Night]bool{}
	for _, row := range s.frozenListed() {
		if leave.Row != nil && leave.Row.ID != row.ID || s.hides(row) {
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
func (r *Review) Exclude(leave Leave, note Note) (Patch, error) {
	var patch Patch
	if err := note.check(true, "leaving nights out"); err != nil {
		return patch, err
	}
	named := make([]*Night, len(leave.Nights))
	for i, key := range leave.Nights {
		if named[i] = r.findNight(key); named[i] == nil {
			return patch, fmt.Errorf("these rows have no run in a build or on a date %q; the window is %s", key,
				words.Join(", ", r.Window.From.String()+" to "+r.Window.To.String(), r.Window.Builds()))
		}
	}
	for _, sheet := range r.Sheets {
		old := sheet.Ledger.Exclusions
		exclusion := Exclusion{Note: note, Hardware: sheet.hardware, Before: words.If(leave.Before, leave.Nights[0])}
		if leave.Row != nil {
			exclusion.Row = leave.Row.ID
		}
		for _, night := range sheet.nights(leave) {
			key := ""
			if at := slices.IndexFunc(leave.Nights, night.Is); at >= 0 && !leave.Before {
				key = leave.Nights[at]
			} else if at < 0 && leave.Before && night.precedes(named[0]) {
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
			patch.Exclusions = append(patch.Exclusions, ExclusionChange{Model: sheet.Model, Old: old, New: append(slices.Clone(old), exclusion)})
		}
	}
	return patch, nil
}

func (n *Night) precedes(other *Night) bool {
	return n.Date < other.Date || n.Date == other.Date && n.Build != "" && CompareBuilds(n.Build, other.Build) < 0
}

// findNight returns a night on which any row ran, even if the run was dropped.
func (r *Review) findNight(key string) *Night {
	for _, sheet := range r.Sheets {
		for _, row := range sheet.frozenListed() {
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
func (r *Review) Include(leave Leave) (Patch, error) {
	var patch Patch
	for _, sheet := range r.Sheets {
		var kept []Exclusion
		for _, exclusion := range sheet.Ledger.Exclusions {
			if (leave.Row == nil || leave.Row.ID == exclusion.Row) && (sheet.hardware == "" || strings.EqualFold(sheet.hardware, exclusion.Hardware)) {
				if leave.Before && slices.Contains(leave.Nights, exclusion.Before) {
					continue
				}
				rest := slices.DeleteFunc(slices.Clone(exclusion.Nights), func(key string) bool {
					return !leave.Before && slices.Contains(leave.Nights, key)
				})
				if len(rest) < len(exclusion.Nights) {
					exclusion.Nights, exclusion.Before = rest, ""
				}
			}
			if len(exclusion.Nights) > 0 {
				kept = append(kept, exclusion)
			}
		}
		if !sameExclusions(kept, sheet.Ledger.Exclusions) {
			patch.Exclusions = append(patch.Exclusions, ExclusionChange{Model: sheet.Model, Old: sheet.Ledger.Exclusions, New: kept})
		}
	}
	if patch.Empty() {
		return patch, fmt.Errorf("%s is not left out here; `plumbline status` lists what is", strings.Join(leave.Nights, ", "))
	}
	return patch, nil
}

// Withdraw takes back one exclusion as a whole.
func (s *Sheet) Withdraw(index int) Patch {
	old := s.Ledger.Exclusions
	return Patch{Exclusions: []ExclusionChange{{Model: s.Model, Old: old, New: slices.Delete(slices.Clone(old), index, index+1)}}}
}
