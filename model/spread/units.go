package spread

import (
	"cmp"
	"slices"

	"plumbline/model/quantity"
)

// inOneUnit returns the series converted to the first unit that any states, as far as they can be.
// Each has its own where the metric's name has none. They stay as they are unless a row would mix units.
func (t *Table) inOneUnit(series []*Series, axis Axis) []*Series {
	if !mixUnits(series, axis) {
		return series
	}
	series = slices.Clone(series)
	first := slices.IndexFunc(series, func(s *Series) bool { return s.Unit != "" })
	for i, s := range series {
		if s.Unit == "" || s.Unit == series[first].Unit {
			continue
		}
		from, isUnit := quantity.ReadUnit(s.Unit)
		to, _ := quantity.ReadUnit(series[first].Unit)
		factor, err := quantity.Convert(1, from, to)
		if !isUnit || err != nil {
			continue
		}
		converted := *s
		converted.Unit = series[first].Unit
		converted.Mean *= factor
		converted.StdDev *= factor
		series[i] = &converted
		if factor != 1 {
			t.Unit = converted.Unit
		}
	}
	return series
}

func mixUnits(series []*Series, axis Axis) bool {
	unitOfRow := map[string]string{}
	return slices.ContainsFunc(series, func(s *Series) bool {
		row := axis.rowOf(s)
		unitOfRow[row] = cmp.Or(unitOfRow[row], s.Unit)
		return s.Unit != "" && s.Unit != unitOfRow[row]
	})
}

// isComparableTo is false of two cells in known units of different kinds, such as a time and a rate.
func (c Cell) isComparableTo(other Cell) bool {
	if c.Unit == other.Unit {
		return true
	}
	own, isUnit := quantity.ReadUnit(c.Unit)
	theirs, isUnitToo := quantity.ReadUnit(other.Unit)
	return !isUnit || !isUnitToo || own == theirs
}
