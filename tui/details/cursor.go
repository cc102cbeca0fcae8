package details

import (
	"slices"

	"plumbline/model"
	"plumbline/tui/widget"
)

// walk moves the chart's cursor back by some runs, or on if that is negative.
func (s *detailsScreen) walk(back int) {
	s.at = widget.Clamp(s.at+back, 0, len(s.runs)-1)
	s.Restart()
}

// walkToStep moves the cursor back to the first build after a step, or on if direction is negative.
func (s *detailsScreen) walkToStep(direction int) {
	for at := s.at + direction; at >= 0 && at < len(s.runs); at += direction {
		for _, step := range s.shown.Analysis.Steps {
			if s.shown.Series().Builds[step.Index] == s.runs[at].build {
				s.walk(at - s.at)
				return
			}
		}
	}
	s.Shell.Say(widget.Faint, "There is no step that way.")
}

// cursor returns the build under the chart's cursor, and a line that describes it; nil for a row without runs.
func (s *detailsScreen) cursor(width int) (*model.Build, widget.Line) {
	if len(s.runs) == 0 {
		return nil, nil
	}
	chosen := s.runs[s.at]
	commit := ""
	if chosen.build.ID != "" && chosen.build.Commit != "" { // or the build's name has it
		commit = "commit " + model.ShortCommit(chosen.build.Commit)
	}
	parts := []widget.Line{
		widget.Bold.Of("● " + chosen.build.String()),
		chosen.value,
		widget.Plain.Of(commit),
		chosen.remark,
		widget.Faint.Of(s.Shell.Review().Links.BuildURL(chosen.build)),
	}
	var l widget.Line
	for _, part := range slices.DeleteFunc(parts, func(part widget.Line) bool { return part.Width() == 0 }) {
		l = widget.Join(l, part, widget.Spaces(2))
	}
	return chosen.build, l.Left(width)
}
