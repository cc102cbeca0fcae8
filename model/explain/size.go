package explain

import "plumbline/model"

// Size is a row's one size. It is "" for a row that has not moved, and has no reference to be the same as.
func Size(row *model.Row) Comparison { return VsReference(row) }

// AgainstBaseline names the gap from the baseline to the level that is judged, as "misses by 22%" or "beats by 4.7%".
func AgainstBaseline(row *model.Row) string {
	gap := Compare(row, row.JudgedGap())
	switch gap.Word {
	case string(model.Worse):
		return "misses by " + gap.Size
	case string(model.Better):
		return "beats by " + gap.Size
	case string(model.Same):
		return "at baseline"
	}
	return ""
}
