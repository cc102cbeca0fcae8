package rows

import (
	"fmt"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/tui/widget"
)

// newsCounts counts rows by their news.
type newsCounts [model.KindsOfNews]int

func (c *newsCounts) add(other newsCounts) {
	for news, n := range other {
		c[news] += n
	}
}

func (c newsCounts) total() int {
	total := 0
	for _, n := range c {
		total += n
	}
	return total
}

// inMarks spells the counts as "▼1 ▲2".
func (c newsCounts) inMarks() widget.Line {
	var l widget.Line
	for news := range model.Unchanged {
		if c[news] > 0 {
			l = widget.Join(l, widget.Spaces(1), widget.NewsMark(news), widget.NewsStyle(news).Of(fmt.Sprint(c[news])))
		}
	}
	return l
}

// inWords spells as many of the counts as fit, as "▼ 1 worse  ▲ 2 better". It doubles as the marks' legend.
func (c newsCounts) inWords(width int) widget.Line {
	var l widget.Line
	for news := range model.KindsOfNews {
		if c[news] == 0 {
			continue
		}
		words := widget.NewsStyle(news).Of(fmt.Sprintf(" %d %s ", c[news], widget.NewsWord(news)))
		part := widget.Join(widget.Spaces(1), widget.NewsMark(news), words)
		if news.IsQuiet() {
			part = words
		}
		if l.Width()+part.Width() <= width {
			l = widget.Join(l, part)
		}
	}
	return l
}

// workload is a model's rows, counted.
type workload struct {
	all, undecided newsCounts

	// What was counted. Neither ever changes, so the counts hold while these are current.
	model *review.ModelReview
	known *incident.KnownList
}

func (s *Screen) workloadOf(m *review.ModelReview) workload {
	r := s.host.Review()
	if counted := s.workloads[m.Name]; counted.model == m && counted.known == r.Known {
		return counted
	}
	counted := workload{model: m, known: r.Known}
	for _, row := range m.Rows {
		news := r.News(row)
		counted.all[news]++
		if m.Undecided(row) {
			counted.undecided[news]++
		}
	}
	s.workloads[m.Name] = counted
	return counted
}

// wholeWorkload sums the models'. A skipped model awaits nothing.
func (s *Screen) wholeWorkload() workload {
	var sum workload
	for _, m := range s.host.Review().Models {
		counted := s.workloadOf(m)
		sum.all.add(counted.all)
		if m.HasWork() {
			sum.undecided.add(counted.undecided)
		}
	}
	return sum
}
