package widget

import (
	"strings"
	"testing"
)

func fixedCell(text string) func(int, int) Line { return func(int, int) Line { return Plain.Of(text) } }

func TestATableShrinksAndThenDrops(t *testing.T) {
	table := Table[int]{Gap: 1, Columns: []Column[int]{
		{Heading: "NAME", Width: Width{Shrinks: true}, Cell: fixedCell("abcdefghijkl")},
		{Heading: "EMPTY", Cell: fixedCell("")},
		{Heading: "KIND", Drop: 1, Cell: fixedCell("step")},
		{Heading: "VALUE", Align: AlignRight, Cell: fixedCell("1.5")},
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

func TestSpareRoomIsGivenInTurns(t *testing.T) {
	growing := func(heading string, width Width) Column[int] {
		fill := func(_, cells int) Line { return Plain.Of(strings.Repeat(heading[:1], cells)) }
		return Column[int]{Heading: heading, Width: width, Cell: fill}
	}
	together := Width{Fixed: 1, Grows: []Growth{{Turn: 1, To: 2}}}
	table := Table[int]{Gap: 1, Columns: []Column[int]{
		growing("c", Width{Optional: true, Grows: []Growth{{Turn: 2, To: 3, OnlyLeaving: 4}}}),
		growing("a", together),
		growing("b", together),
		growing("nn", Width{Optional: true, Grows: []Growth{{Turn: 3, To: 100}}}),
	}}
	for width, want := range map[int]string{
		4:  "a b",
		7:  "aa bb",
		12: "aa bb nnnnnn",
		13: "ccc aa bb nnn",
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
