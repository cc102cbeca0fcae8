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
	rows map[model.RowID]encodedRow
	size int
}

type encodedRow struct {
	decision model.Decision
	text     []byte
}

func (e *ledgerEncoder) encode(sheet *model.Sheet) []byte {
	ledger := sheet.Ledger
	if e.rows == nil {
		e.rows = make(map[model.RowID]encodedRow, len(sheet.Rows))
	}
	out := appendJSON(append(make([]byte, 0, e.size+1024), "{\n  \"model\": "...), sheet.Model)
	out = appendLines(append(out, ",\n  \"left_out\": "...), ledger.Exclusions, "  ")
	out = append(out, ",\n  \"rows\": ["...)
	separator, listed := "\n", 0
	add := func(id model.RowID, title func() string) {
		decision := ledger.Decisions[id]
		row, known := e.rows[id]
		if !known || row.decision != decision {
			row = encodeRow(id, title(), decision)
			e.rows[id] = row
		}
		if decision.Made() {
			listed++
		}
		out, separator = append(append(out, separator...), row.text...), ",\n"
	}
	for _, row := range sheet.Rows {
		add(row.ID, row.Title)
	}
	// A decision outlives its row, in case the row comes back.
	if listed < len(ledger.Decisions) {
		for _, id := range slices.Sorted(maps.Keys(ledger.Decisions)) {
			if sheet.Row(id) == nil {
				add(id, func() string { return "(no longer in the baseline files)" })
			}
		}
	}
	out = append(out, "\n  ],\n  \"signoff\": "...)
	if ledger.Signoff == (model.Signoff{}) {
		out = append(out, "null"...)
	} else {
		out = appendJSON(out, ledger.Signoff)
	}
	e.size = len(out)
	return append(out, "\n}\n"...)
}

func encodeRow(id model.RowID, title string, decision model.Decision) encodedRow {
	text := appendJSON([]byte(`    {"id": `), id)
	text = append(appendJSON(append(text, `, "row": `...), title), ",\n     \"decision\": "...)
	if decision.Made() {
		text = appendJSON(text, decision)
	} else {
		text = append(text, "null"...)
	}
	return encodedRow{decision, append(text, '}')}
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
