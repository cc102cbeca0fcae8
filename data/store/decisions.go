package store

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"plumbline/model"
	"plumbline/model/review"
)

// decisionsFile is one model's decisions. Every row has a line that names it and a line
// for its decision, decided or not. Git merges changes that have an unchanged line
// between them, so two people who decide different rows do not conflict.
type decisionsFile struct {
	Model      string             `json:"model"`
	Exclusions []review.Exclusion `json:"left_out"`
	Rows       []decisionLine     `json:"rows"`
	Signoff    *review.Signoff    `json:"signoff"`
}

type decisionLine struct {
	ID       model.RowID      `json:"id"`
	Title    string           `json:"row"`
	Decision *review.Decision `json:"decision"`
}

// decisionsEncoder remembers each row's lines, so that a key press encodes one decision and not ten thousand.
type decisionsEncoder struct {
	rows    []*model.Row
	lines   [][]byte // parallel to rows
	orphans [][]byte
}

// encode takes the rows whose decisions have changed since its last call.
func (e *decisionsEncoder) encode(m *review.ModelReview, changed map[model.RowID]bool) []byte {
	answers := m.Answers
	afresh := e.lines == nil || !slices.Equal(e.rows, m.Rows)
	if afresh {
		e.rows = m.Rows
		e.lines = make([][]byte, len(m.Rows))
		e.orphans = nil
		// A decision outlives its row, in case the row comes back.
		for _, id := range slices.Sorted(maps.Keys(answers.Decisions)) {
			if m.Row(id) == nil {
				e.orphans = append(e.orphans, encodeRow(id, "(no longer in the baseline files)", answers.Decisions[id]))
			}
		}
	}
	for i, row := range m.Rows {
		if afresh || changed[row.ID] {
			e.lines[i] = encodeRow(row.ID, row.Title(), answers.Decisions[row.ID])
		}
	}
	return encodeDecisions(m.Name, answers, slices.Concat(e.lines, e.orphans))
}

// encodeDecisions returns a whole file, given the lines of its rows.
func encodeDecisions(name string, answers review.Answers, rows [][]byte) []byte {
	out := appendJSON([]byte("{\n  \"model\": "), name)
	out = appendLines(append(out, ",\n  \"left_out\": "...), answers.Exclusions, "  ")
	out = append(out, ",\n  \"rows\": ["...)
	out = append(out, bytes.Join(rows, []byte(","))...)
	out = append(out, "\n  ],\n  \"signoff\": "...)
	if answers.Signoff == (review.Signoff{}) {
		out = append(out, "null"...)
	} else {
		out = appendJSON(out, answers.Signoff)
	}
	return append(out, "\n}\n"...)
}

func encodeRow(id model.RowID, title string, decision review.Decision) []byte {
	text := appendJSON([]byte("\n    {\"id\": "), id)
	text = append(appendJSON(append(text, `, "row": `...), title), ",\n     \"decision\": "...)
	if decision.Made() {
		text = appendJSON(text, decision)
	} else {
		text = append(text, "null"...)
	}
	return append(text, '}')
}

// decodeDecisions refuses what it does not know, since saving would otherwise drop it.
func decodeDecisions(path string, raw []byte) (review.Answers, error) {
	file := decisionsFile{Rows: make([]decisionLine, 0, bytes.Count(raw, []byte(`"id"`)))}
	if err := decode(path, raw, &file, json.RejectUnknownMembers(true)); err != nil {
		return review.Answers{}, err
	}
	answers := review.Answers{
		Decisions:  make(map[model.RowID]review.Decision, len(file.Rows)),
		Exclusions: file.Exclusions,
	}
	if file.Signoff != nil {
		answers.Signoff = *file.Signoff
	}
	for _, row := range file.Rows {
		if row.Decision == nil {
			continue
		}
		decision := *row.Decision
		earlier, twice := answers.Decisions[row.ID]
		switch {
		case twice && earlier != decision:
			return answers, damaged(path, fmt.Errorf("%s has two decisions", row.Title))
		case !decision.Coherent():
			return answers, damaged(path, fmt.Errorf("the decision on %s is not one that plumbline makes", row.Title))
		}
		answers.Decisions[row.ID] = decision
	}
	return answers, nil
}
