package store

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"plumbline/model"
)

// ledgerFile is one model's decisions. Every row has a line that names it and a line
// for its decision, decided or not. Git merges changes that have an unchanged line
// between them, so two people who decide different rows do not conflict.
type ledgerFile struct {
	Model      string            `json:"model"`
	Exclusions []model.Exclusion `json:"left_out"`
	Rows       []ledgerRow       `json:"rows"`
	Signoff    *model.Signoff    `json:"signoff"`
}

type ledgerRow struct {
	ID       model.RowID     `json:"id"`
	Title    string          `json:"row"`
	Decision *model.Decision `json:"decision"`
}

// ledgerEncoder remembers each row's lines, so that a key press encodes one decision and not ten thousand.
type ledgerEncoder struct {
	rows    []*model.Row
	lines   [][]byte // parallel to rows
	orphans [][]byte
	spent   []byte // an earlier result that is no longer needed, to write over
}

// encode takes the rows whose decisions have changed since its last call.
func (e *ledgerEncoder) encode(sheet *model.Sheet, changed map[model.RowID]bool) []byte {
	ledger := sheet.Ledger
	afresh := e.lines == nil || !slices.Equal(e.rows, sheet.Rows)
	if afresh {
		e.rows, e.lines, e.orphans = sheet.Rows, make([][]byte, len(sheet.Rows)), nil
		// A decision outlives its row, in case the row comes back.
		for _, id := range slices.Sorted(maps.Keys(ledger.Decisions)) {
			if sheet.Row(id) == nil {
				e.orphans = append(e.orphans, encodeRow(id, "(no longer in the baseline files)", ledger.Decisions[id]))
			}
		}
	}
	out := appendJSON(append(e.spent[:0], "{\n  \"model\": "...), sheet.Model)
	out = appendLines(append(out, ",\n  \"left_out\": "...), ledger.Exclusions, "  ")
	out, e.spent = append(out, ",\n  \"rows\": ["...), nil
	for i, row := range sheet.Rows {
		if afresh || changed[row.ID] {
			e.lines[i] = encodeRow(row.ID, row.Title(), ledger.Decisions[row.ID])
		}
	}
	separator := "\n"
	for _, lines := range [][][]byte{e.lines, e.orphans} {
		for _, text := range lines {
			out, separator = append(append(out, separator...), text...), ",\n"
		}
	}
	out = append(out, "\n  ],\n  \"signoff\": "...)
	if ledger.Signoff == (model.Signoff{}) {
		out = append(out, "null"...)
	} else {
		out = appendJSON(out, ledger.Signoff)
	}
	return append(out, "\n}\n"...)
}

func encodeRow(id model.RowID, title string, decision model.Decision) []byte {
	text := appendJSON([]byte(`    {"id": `), id)
	text = append(appendJSON(append(text, `, "row": `...), title), ",\n     \"decision\": "...)
	if decision.Made() {
		text = appendJSON(text, decision)
	} else {
		text = append(text, "null"...)
	}
	return append(text, '}')
}

// decodeLedger refuses what it does not know, since saving would otherwise drop it.
func decodeLedger(path string, raw []byte) (model.Ledger, error) {
	var file ledgerFile
	if err := decode(path, raw, &file, json.RejectUnknownMembers(true)); err != nil {
		return model.Ledger{}, err
	}
	ledger := model.Ledger{Decisions: make(map[model.RowID]model.Decision, len(file.Rows)), Exclusions: file.Exclusions}
	if file.Signoff != nil {
		ledger.Signoff = *file.Signoff
	}
	for _, row := range file.Rows {
		if row.Decision == nil {
			continue
		}
		decision := *row.Decision
		earlier, twice := ledger.Decisions[row.ID]
		switch {
		case twice && earlier != decision:
			return ledger, damaged(path, fmt.Errorf("%s has two decisions", row.Title))
		case !decision.Coherent():
			return ledger, damaged(path, fmt.Errorf("the decision on %s is not one that plumbline makes", row.Title))
		}
		ledger.Decisions[row.ID] = decision
	}
	return ledger, nil
}
