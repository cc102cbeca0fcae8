package github

import (
	"regexp"
	"slices"
	"strings"
)

// Description is a pull request's body: what people wrote, around plumbline's part.
type Description struct {
	Before, After string
	// Review and Commit are those that the part was written for; "" if there is none. Neither has a space.
	Review, Commit string
}

const partEnd = markStart + "end" + markEnd

var partStart = regexp.MustCompile(`(?m)^` + markStart + `review (\S+) at (\S+)` + markEnd)

// Description finds plumbline's part. Without both of its marks, all of the body is taken to be people's.
func (p *Pull) Description() Description {
	// The part's own text is escaped, so it has no mark at the start of a line.
	for _, at := range slices.Backward(partStart.FindAllStringSubmatchIndex(p.Body, -1)) {
		if _, after, hasEnd := strings.Cut(p.Body[at[1]:], "\n"+partEnd); hasEnd {
			return Description{
				Before: p.Body[:at[0]],
				After:  after,
				Review: p.Body[at[2]:at[3]],
				Commit: p.Body[at[4]:at[5]],
			}
		}
	}
	return Description{Before: p.Body}
}

// With returns the whole body, given the part.
func (d Description) With(part string) string {
	if d.Before != "" && !strings.HasSuffix(d.Before, "\n") {
		d.Before += "\n\n"
	}
	return d.Before + marked("review "+d.Review+" at "+d.Commit, "\n"+part+"\n"+partEnd) + d.After
}
