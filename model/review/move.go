package review

import (
	"maps"
	"slices"

	"plumbline/model"
)

// Moves gives the new address of each row that has been found in another file, or under another name.
type Moves map[model.RowID]model.Address

// IDs returns the new id of each row of a review that has moved.
func (moves Moves) IDs(r *Review) map[model.RowID]model.RowID {
	ids := map[model.RowID]model.RowID{}
	for _, m := range r.Models {
		for _, row := range m.WithAddable() {
			if moved := moves.follow(row); moved != row {
				ids[row.ID] = moved.ID
			}
		}
	}
	return ids
}

func (moves Moves) follow(row *model.Row) *model.Row {
	address, hasMoved := moves[row.ID]
	if !hasMoved {
		return row
	}
	moved := *row
	moved.Address = address
	moved.ID = moved.Address.ID()
	return &moved
}

// Moved returns the review as if its rows had always had their new addresses.
// Decisions and exclusions go with them, and a sign-off that was valid still is.
func (r *Review) Moved(moves Moves) *Review {
	if len(moves) == 0 {
		return r
	}
	ids := moves.IDs(r)
	next := *r
	next.Models = nil
	for _, m := range r.Models {
		next.Models = append(next.Models, m.moved(moves, ids))
	}
	return &next
}

func (m *ModelReview) moved(moves Moves, ids map[model.RowID]model.RowID) *ModelReview {
	isTaken := map[model.RowID]bool{} // a row that could be added under the new name makes way
	for _, id := range ids {
		isTaken[id] = true
	}
	rows := slices.DeleteFunc(slices.Concat(m.Frozen, m.AddableRows()), func(row *model.Row) bool {
		return row.Addable && isTaken[row.ID]
	})
	for i, row := range rows {
		rows[i] = moves.follow(row)
	}
	evidence := *m.Evidence
	evidence.SetRows(rows)

	answers := m.Answers
	answers.Decisions = maps.Clone(m.Answers.Decisions)
	maps.DeleteFunc(answers.Decisions, func(id model.RowID, _ Decision) bool { return ids[id] != "" })
	for id, decision := range m.Answers.Decisions {
		if ids[id] != "" {
			answers.Decisions[ids[id]] = decision
		}
	}
	answers.Exclusions = slices.Clone(m.Answers.Exclusions)
	for i, exclusion := range answers.Exclusions {
		if ids[exclusion.Row] != "" {
			answers.Exclusions[i].Row = ids[exclusion.Row]
		}
	}
	moved := NewModelReview(&evidence, answers)
	if answers.Signoff.Digest != m.Digest() {
		return moved
	}
	answers.Signoff.Digest = moved.Digest()
	return moved.With(answers)
}
