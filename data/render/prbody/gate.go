package prbody

import (
	"slices"

	"plumbline/data/render/table"
	"plumbline/model"
)

// gateColumn says whether a gate asserts each value, if one is known to be enforced.
// Otherwise it says only what the files switch off, and is left out if that is nothing.
func gateColumn(gate model.Enforcement, rows []modelRow) table.Columns[modelRow] {
	if gate == model.Enforced {
		return table.Columns[modelRow]{table.Text("Asserted by a gate", assertion)}
	}
	if slices.ContainsFunc(rows, func(r modelRow) bool { return !r.Asserted() }) {
		return table.Columns[modelRow]{table.Text("Switched off", switchedOff)}
	}
	return nil
}

func assertion(r modelRow) string {
	switch {
	case r.Disabled:
		return "no: disabled"
	case r.Unasserted:
		return "no: not asserted"
	}
	return "**yes**"
}

func switchedOff(r modelRow) string {
	switch {
	case r.Disabled:
		return "the case"
	case r.Unasserted:
		return "its check"
	}
	return ""
}
