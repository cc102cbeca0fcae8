package model

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model/words"
)

// Exclusion leaves nights out of one row, or of a whole model.
type Exclusion struct {
	Nights []string `json:"nights"`           // builds, or dates
	Before string   `json:"before,omitempty"` // set if Nights are all those before this one
	Row    RowID    `json:"row,omitempty"`
	Note
}

// What names the nights, as "10958, 11012" or "all before 11012".
func (e Exclusion) What() string {
	if e.Before != "" {
		return "all before " + e.Before
	}
	return strings.Join(e.Nights, ", ")
}

func (e Exclusion) covers(row *Row) bool { return e.Row == "" || e.Row == row.ID }

func sameExclusions(a, b []Exclusion) bool {
	return slices.EqualFunc(a, b, func(x, y Exclusion) bool {
		return x.Before == y.Before && x.Row == y.Row && x.Note == y.Note && slices.Equal(x.Nights, y.Nights)
	})
}

// without returns the row judged without the excluded nights; the row itself, if it has none of them.
func (r *Row) without(exclusions []Exclusion) *Row {
	if !slices.ContainsFunc(exclusions, func(e Exclusion) bool { return e.covers(r) }) {
		return r
	}
	reasons := map[string]string{}
	for _, exclusion := range exclusions {
		if exclusion.covers(r) {
			for _, key := range exclusion.Nights {
				reasons[key] = "left out: " + exclusion.Reason
			}
		}
	}
	next := *r
	next.Tracks = slices.Clone(r.Tracks)
	for t, track := range r.Tracks {
		kept := &next.Tracks[t]
		kept.Nights, kept.Values = nil, nil
		for i, night := range track.Nights {
			reason := reasons[night.Date.String()]
			if night.Build != "" && reason == "" {
				reason = reasons[night.Build]
			}
			if reason != "" {
				next.LeftOut = append(next.LeftOut, Drop{Night: *night, Reason: reason})
				continue
			}
			kept.Nights, kept.Values = append(kept.Nights, night), append(kept.Values, track.Values[i])
		}
	}
	if len(next.LeftOut) == 0 {
		return r
	}
	next.Judge()
	return &next
}

// Leave says which nights to leave out, or to take back.
type Leave struct {
	Nights []string
	Before bool // everything before the one night named
	Row    *Row // nil: every row of every model
}

// nights returns the frozen nights of the rows that the request covers.
func (s *Sheet) nights(leave Leave) []*Night {
	var nights []*Night
	seen := map[*Night]bool{}
	for _, row := range s.Frozen {
		if leave.Row != nil && leave.Row.ID != row.ID {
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
	found := map[string]bool{}
	for _, sheet := range r.Sheets {
		exclusion := Exclusion{Note: note}
		if leave.Row != nil {
			exclusion.Row = leave.Row.ID
		}
		nights := sheet.nights(leave)
		for _, key := range leave.Nights {
			at := slices.IndexFunc(nights, func(night *Night) bool { return night.Is(key) })
			switch {
			case at < 0:
				continue
			case leave.Before:
				exclusion.Before = key
				for _, earlier := range nights[:at] {
					exclusion.Nights = append(exclusion.Nights, earlier.Key())
				}
			default:
				exclusion.Nights = append(exclusion.Nights, key)
			}
			found[key] = true
		}
		exclusion.Nights = slices.DeleteFunc(slices.Compact(exclusion.Nights), func(key string) bool {
			return slices.ContainsFunc(sheet.Ledger.Exclusions, func(e Exclusion) bool {
				return e.Row == exclusion.Row && slices.Contains(e.Nights, key)
			})
		})
		if old := sheet.Ledger.Exclusions; len(exclusion.Nights) > 0 {
			patch.Exclusions = append(patch.Exclusions, ExclusionChange{Model: sheet.Model, Old: old, New: append(slices.Clone(old), exclusion)})
		}
	}
	for _, key := range leave.Nights {
		if !found[key] {
			return Patch{}, fmt.Errorf("these rows have no valid run in a build or on a date %q; the window is %s", key,
				words.Join(", ", r.Window.From.String()+" to "+r.Window.To.String(), r.Window.Builds()))
		}
	}
	return patch, nil
}

// Include takes back exclusions that were made for the same row, or for whole models.
func (r *Review) Include(leave Leave) (Patch, error) {
	var patch Patch
	for _, sheet := range r.Sheets {
		var kept []Exclusion
		for _, exclusion := range sheet.Ledger.Exclusions {
			if leave.Row == nil || leave.Row.ID == exclusion.Row {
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

// Reach names the rows that an exclusion applies to.
func (s *Sheet) Reach(exclusion Exclusion) string {
	if exclusion.Row == "" {
		return "every row"
	}
	if row := s.Row(exclusion.Row); row != nil {
		return row.Title()
	}
	return "a row that is gone"
}
