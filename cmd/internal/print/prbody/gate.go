package prbody

import (
	"slices"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
)

// gateColumn says whether a gate asserts each value, if one is known to be enforced.
// Otherwise it says only what the files switch off, and is left out if that is nothing.
func gateColumn(gate model.Enforcement, rows []loosening) table.Columns[loosening] {
	if gate == model.Enforced {
		return table.Columns[loosening]{table.Text("Asserted by a gate", assertion)}
	}
	if slices.ContainsFunc(rows, func(l loosening) bool { return !l.ref.Asserted() }) {
		return table.Columns[loosening]{table.Text("Switched off", switchedOff)}
	}
	return nil
}

func assertion(l loosening) string {
	switch {
	case l.ref.Disabled:
		return "no: disabled"
	case l.ref.Unasserted:
		return "no: not asserted"
	}
	return "**yes**"
}

func switchedOff(l loosening) string {
	switch {
	case l.ref.Disabled:
		return "the case"
	case l.ref.Unasserted:
		return "its check"
	}
	return ""
}
