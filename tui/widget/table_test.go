package widget

import (
	"strings"
	"testing"
)

func fixedCell(text string) func(int, int) Line { return func(int, int) Line { return Plain.Of(text) } }

func TestATableShrinksAndThenDrops(t *testing.T) {
	table := Table[int]{Gap: 1, Columns: []Column[int]{
		{Heading: "NAME", Shrinks: true, Cell: fixedCell("abcdefghijkl")},
		{Heading: "EMPTY", Cell: fixedCell("")},
		{Heading: "KIND", Drop: 1, Cell: fixedCell("step")},
		{Heading: "VALUE", Right: true, Cell: fixedCell("1.5")},
	}}
	for width, want := range map[int]string{
		80: "abcdefghijkl step   1.5",
		19: "abc…ijkl step   1.5",
		18: "abcdefghijkl   1.5",
		13: "abcdefghijkl",
		3:  "",
	} {
		if got := table.Lines([]int{0}, width)[1].String(); got != want {
			t.Errorf("in %d cells the row is %q, want %q", width, got, want)
		}
	}
}

func TestSpareRoomIsSharedAndOptionalColumnsLeaveSome(t *testing.T) {
	filled := func(column Column[int]) Column[int] {
		column.Cell = func(_, cells int) Line { return Plain.Of(strings.Repeat(column.Heading, cells)) }
		return column
	}
	table := Table[int]{Gap: 1, Columns: []Column[int]{
		filled(Column[int]{Heading: "c", Width: 3, OnlyLeaving: 4, Drop: 1}),
		filled(Column[int]{Heading: "a", Width: 1, GrowsTo: 2}),
		filled(Column[int]{Heading: "b", Width: 1, GrowsTo: 2}),
		filled(Column[int]{Heading: "n", Width: 2, GrowsTo: 2, OnlyLeaving: 2}),
	}}
	for width, want := range map[int]string{
		4:  "aa b",
		7:  "aa bb",
		13: "aa bb nnnnnnn",
		14: "ccc aa bb nnnn",
	} {
		if got := table.Fit(nil, width).Row(0).String(); got != want {
			t.Errorf("in %d cells the row is %q, want %q", width, got, want)
		}
	}
}

func TestElidedTextFitsEvenWithWideCharacters(t *testing.T) {
	for width := 3; width < 20; width++ {
		if got := Elide(strings.Repeat("模型", 10), width); TextWidth(got) > width {
			t.Errorf("%q does not fit %d cells", got, width)
		}
	}
}
