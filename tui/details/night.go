package details

import (
	"slices"

	"plumbline/model"
	"plumbline/tui/widget"
)

// walk moves the chart's cursor back by some runs, or on if that is negative.
func (s *detailsScreen) walk(back int) {
	s.night = widget.Clamp(s.night+back, 0, len(s.nights)-1)
	s.Restart()
}

// walkToStep moves the cursor back to the first night after a step, or on if direction is negative.
func (s *detailsScreen) walkToStep(direction int) {
	for at := s.night + direction; at >= 0 && at < len(s.nights); at += direction {
		for _, step := range s.shown.Analysis.Steps {
			if s.shown.Series().Builds[step.Index] == s.nights[at].build {
				s.walk(at - s.night)
				return
			}
		}
	}
	s.Shell.Say(widget.Faint, "There is no step that way.")
}

// cursor returns the build under the chart's cursor, and a line that describes it; nil for a row without runs.
func (s *detailsScreen) cursor(width int) (*model.Build, widget.Line) {
	if len(s.nights) == 0 {
		return nil, nil
	}
	night := s.nights[s.night]
	commit := ""
	if night.build.ID != "" && night.build.Commit != "" { // or the build's name has it
		commit = "commit " + model.ShortCommit(night.build.Commit)
	}
	parts := []widget.Line{
		widget.Bold.Of("● " + night.build.String()),
		night.value,
		widget.Plain.Of(commit),
		night.remark,
		widget.Faint.Of(s.Shell.Review().Links.BuildURL(night.build)),
	}
	var l widget.Line
	for _, part := range slices.DeleteFunc(parts, func(part widget.Line) bool { return part.Width() == 0 }) {
		l = widget.Join(l, part, widget.Spaces(2))
	}
	return night.build, l.Left(width)
}
