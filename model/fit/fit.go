// Package fit shares out a width among the columns of a table on screen.
package fit

import "slices"

// Width is a column's rule for its width. A column of no width is left out, and so is its gap.
type Width struct {
	Fixed    int  // start from this many cells
	Optional bool // start from none, and appear only by growing
	Shrinks  bool // give way when room is short
	Grows    []Growth
}

// Growth is a column's claim on spare room.
type Growth struct {
	Turn int // lower turns are served first; columns with the same turn grow together
	To   int
	// OnlyLeaving, if set, makes the claim all or nothing: it is met only if this much room is left afterwards.
	OnlyLeaving int
	// OnlyIfShown drops the claim of an optional column that no earlier turn made room for.
	OnlyIfShown bool
}

// Narrowest is how far a column shrinks.
const Narrowest = 8

// Share shrinks the columns until they fit in room, or else grows them into it. It reports whether they fit.
func Share(columns []Width, gap, room int) (widths []int, fits bool) {
	var turns []int
	for _, column := range columns {
		widths = append(widths, column.Fixed)
		for _, growth := range column.Grows {
			turns = append(turns, growth.Turn)
		}
	}
	shrink(columns, widths, Total(widths, gap)-room)
	slices.Sort(turns)
	for _, turn := range slices.Compact(turns) {
		grow(columns, widths, turn, gap, room)
	}
	return widths, Total(widths, gap) <= max(0, room)
}

// Total is the width of a table.
func Total(widths []int, gap int) int {
	total := -gap
	for _, width := range widths {
		if width > 0 {
			total += width + gap
		}
	}
	return total
}

// shrink takes some cells, one at a time, from the widest column that gives way.
func shrink(columns []Width, widths []int, cells int) {
	for range cells {
		widest := -1
		for i, column := range columns {
			if column.Shrinks && widths[i] > Narrowest && (widest < 0 || widths[i] > widths[widest]) {
				widest = i
			}
		}
		if widest < 0 {
			return
		}
		widths[widest]--
	}
}

// grow serves one turn. Its columns each gain a cell at a time, for as long as all of them can.
func grow(columns []Width, widths []int, turn, gap, room int) {
	next := slices.Clone(widths)
	for {
		keepFree := 0
		for i, column := range columns {
			for _, growth := range column.Grows {
				if growth.Turn != turn || widths[i] >= growth.To || growth.OnlyIfShown && widths[i] == 0 {
					continue
				}
				next[i]++
				if growth.OnlyLeaving > 0 {
					next[i] = growth.To
					keepFree = growth.OnlyLeaving
				}
			}
		}
		if slices.Equal(next, widths) || Total(next, gap)+keepFree > room {
			return
		}
		copy(widths, next)
	}
}
