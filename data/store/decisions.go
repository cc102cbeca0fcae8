package store

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"plumbline/data/git"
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
	Signoff    review.Signoff     `json:"signoff"`
}

type decisionLine struct {
	ID       model.RowID      `json:"id"`
	Title    string           `json:"row"`
	Decision *review.Decision `json:"decision"`
}

// encodedRows remembers each row's lines, so that a key press encodes one decision and not ten thousand.
type encodedRows map[model.RowID]encodedRow

type encodedRow struct {
	decision review.Decision
	lines    []byte
}

// fileOf returns a model's file of decisions.
func (known encodedRows) fileOf(m *review.ModelReview) []byte {
	decisions := m.Answers.Decisions
	rows := make([][]byte, len(m.Rows))
	for i, row := range m.Rows {
		encoded, decision := known[row.ID], decisions[row.ID]
		if encoded.lines == nil || encoded.decision != decision {
			encoded = encodedRow{decision, encodeRow(row.ID, row.Title(), decision)}
			known[row.ID] = encoded
		}
		rows[i] = encoded.lines
	}
	// A decision outlives its row, in case the row comes back.
	if m.DecidesBeyondFiles() {
		for _, id := range slices.Sorted(maps.Keys(decisions)) {
			if m.Row(id) == nil {
				rows = append(rows, encodeRow(id, "(no longer in the baseline files)", decisions[id]))
			}
		}
	}
	return encodeDecisions(m.Name, m.Answers, rows)
}

func encodeRow(id model.RowID, title string, decision review.Decision) []byte {
	out := appendJSON([]byte("\n    {\"id\": "), id)
	out = appendJSON(append(out, `, "row": `...), title)
	out = appendJSON(append(out, ",\n     \"decision\": "...), nullIfZero(decision))
	return append(out, '}')
}

// encodeDecisions returns a whole file, given the lines of its rows.
func encodeDecisions(name string, answers review.Answers, rows [][]byte) []byte {
	out := appendJSON([]byte("{\n  \"model\": "), name)
	out = appendLines(append(out, ",\n  \"left_out\": "...), answers.Exclusions, "  ")
	out = append(out, ",\n  \"rows\": ["...)
	out = append(out, bytes.Join(rows, []byte(","))...)
	out = appendJSON(append(out, "\n  ],\n  \"signoff\": "...), nullIfZero(answers.Signoff))
	return append(out, "\n}\n"...)
}

func nullIfZero[T review.Decision | review.Signoff](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// decodeDecisions refuses what it does not know, since saving would otherwise drop it.
// Nil stands for a file that is not there.
func decodeDecisions(path string, raw []byte) (file decisionsFile, answers review.Answers, err error) {
	if raw == nil {
		return file, answers, nil
	}
	if err := decode(path, raw, &file, json.RejectUnknownMembers(true)); err != nil {
		return file, answers, err
	}
	answers = review.Answers{Exclusions: file.Exclusions, Signoff: file.Signoff}
	answers.Decisions = make(map[model.RowID]review.Decision, len(file.Rows))
	for _, row := range file.Rows {
		if row.Decision == nil {
			continue
		}
		if earlier, twice := answers.Decisions[row.ID]; twice && earlier != *row.Decision {
			return file, answers, damaged(path, fmt.Errorf("%s has two decisions", row.Title))
		}
		if !row.Decision.Coherent() {
			err := fmt.Errorf("the decision on %s is not one that plumbline makes", row.Title)
			return file, answers, damaged(path, err)
		}
		answers.Decisions[row.ID] = *row.Decision
	}
	return file, answers, nil
}

func (f decisionsFile) titles() map[model.RowID]string {
	titles := make(map[model.RowID]string, len(f.Rows))
	for _, row := range f.Rows {
		titles[row.ID] = row.Title
	}
	return titles
}

// MergeDecisions merges two versions of a model's decisions, row by row.
func MergeDecisions(file git.Versions, choose func(review.Conflict) review.Side) ([]byte, error) {
	base, baseAnswers, _ := decodeDecisions(file.Path, file.Base) // both have mended one that is damaged
	mine, myAnswers, myErr := decodeDecisions(file.Path, file.Mine)
	theirs, theirAnswers, theirErr := decodeDecisions("their "+file.Path, file.Theirs)
	if err := cmp.Or(myErr, theirErr); err != nil {
		return nil, err
	}
	name := cmp.Or(theirs.Model, mine.Model)
	inBase, inMine, inTheirs := base.titles(), mine.titles(), theirs.titles()
	title := func(id model.RowID) string { return cmp.Or(inTheirs[id], inMine[id]) }
	inModel := func(conflict review.Conflict) review.Side {
		conflict.About = name + ": " + conflict.About
		return choose(conflict)
	}
	answers := review.MergeAnswers(baseAnswers, myAnswers, theirAnswers, title, inModel)
	onlyMine := slices.DeleteFunc(mine.Rows, func(row decisionLine) bool { return inTheirs[row.ID] != "" })
	var rows [][]byte
	for _, row := range append(theirs.Rows, onlyMine...) {
		isGone := inBase[row.ID] != "" && (inMine[row.ID] == "" || inTheirs[row.ID] == "")
		if decision := answers.Decisions[row.ID]; decision.Made() || !isGone {
			rows = append(rows, encodeRow(row.ID, row.Title, decision))
		}
	}
	return encodeDecisions(name, answers, rows), nil
}
