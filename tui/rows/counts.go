package rows

import (
	"fmt"

	"plumbline/model"
	"plumbline/tui/widget"
)

// newsCounts counts rows by their news.
type newsCounts [model.KindsOfNews]int

// inMarks spells the counts as " ▼1 ▲2".
func (c newsCounts) inMarks() (l widget.Line) {
	for news := range model.Unchanged {
		if look := widget.NewsLooks[news]; c[news] > 0 {
			l = widget.Join(l, look.Style.Of(fmt.Sprint(" ", look.Mark, c[news])))
		}
	}
	return l
}

// inWords spells as many of the counts as fit, as "▼ 1 worse  ▲ 2 better". It doubles as the marks' legend.
func (c newsCounts) inWords(width int) widget.Line {
	var parts []widget.Line
	for news, look := range widget.NewsLooks {
		if c[news] > 0 {
			parts = append(parts, look.Counted(c[news], look.Meaning))
		}
	}
	return widget.Fitting(width, nil, parts...)
}

// workload is a model's rows, counted. A skipped model awaits nothing.
type workload struct{ all, undecided newsCounts }

func (s *Screen) countWorkloads() {
	s.workloads = map[string]workload{}
	var sum workload
	for _, m := range s.Review.Models {
		var own workload
		hasWork := m.HasWork()
		for _, row := range m.Rows {
			news := s.Review.News(row)
			own.all[news]++
			sum.all[news]++
			if hasWork && m.Undecided(row) {
				own.undecided[news]++
				sum.undecided[news]++
			}
		}
		s.workloads[m.Name] = own
	}
	s.workloads[""] = sum
}
