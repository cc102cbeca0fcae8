package widget

import "slices"

// narrowest is how far a column shrinks before another is dropped.
const narrowest = 8

// claim is a column while a table's width is shared out.
type claim struct {
	rule    Width
	drop    int
	heading int
	width   int
}

// share returns each column's width: it shrinks and drops columns until they fit, and then grows them.
func share(claims []claim, gap, width int) []int {
	fitted := shrunk(claims, gap, width)
	for totalWidth(fitted, gap) > max(0, width) {
		claims[firstToDrop(claims)] = claim{}
		fitted = shrunk(claims, gap, width)
	}
	for _, turn := range turns(fitted) {
		grow(fitted, turn, gap, width)
	}
	widths := make([]int, len(fitted))
	for i, c := range fitted {
		if !c.rule.Optional || c.width >= c.heading {
			widths[i] = c.width
		}
	}
	return widths
}

func totalWidth(claims []claim, gap int) int {
	total := -gap
	for _, c := range claims {
		if c.width > 0 {
			total += c.width + gap
		}
	}
	return total
}

// shrunk takes a cell at a time from the widest column that gives way, until the table fits or none can.
func shrunk(claims []claim, gap, width int) []claim {
	claims = slices.Clone(claims)
	for range totalWidth(claims, gap) - width {
		widest := -1
		for i, c := range claims {
			if c.rule.Shrinks && c.width > narrowest && (widest < 0 || c.width > claims[widest].width) {
				widest = i
			}
		}
		if widest < 0 {
			break
		}
		claims[widest].width--
	}
	return claims
}

func firstToDrop(claims []claim) int {
	first := -1
	for i, c := range claims {
		if c.width > 0 && (first < 0 || c.drop >= claims[first].drop) {
			first = i
		}
	}
	return first
}

func turns(claims []claim) []int {
	var all []int
	for _, c := range claims {
		for _, growth := range c.rule.Grows {
			all = append(all, growth.Turn)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// grow serves one turn. Its columns each gain a cell at a time, for as long as all of them can.
func grow(claims []claim, turn, gap, width int) {
	next := make([]claim, len(claims))
	for {
		copy(next, claims)
		grew := false
		keepFree := 0
		for i, c := range claims {
			for _, growth := range c.rule.Grows {
				if growth.Turn != turn || c.width >= growth.To || growth.OnlyIfShown && c.width == 0 {
					continue
				}
				grew = true
				next[i].width++
				if growth.OnlyLeaving > 0 {
					next[i].width = growth.To
					keepFree = growth.OnlyLeaving
				}
			}
		}
		if !grew || totalWidth(next, gap)+keepFree > width {
			return
		}
		copy(claims, next)
	}
}
