package change

import "slices"

// A crowd counts the cuts of a suite's series by build.
type crowd struct {
	series int
	cuts   map[int]int
}

func crowdOf(members []*member) crowd {
	c := crowd{series: len(members), cuts: map[int]int{}}
	for _, m := range members {
		for _, cut := range m.cuts {
			c.cuts[m.Builds[cut]]++
		}
	}
	return c
}

// stepsNear reports whether over a third of the other series have a cut near build i of m.
func (c crowd) stepsNear(m *member, i int) bool {
	count := 0
	for at := max(i-nearBuilds, 0); at <= min(i+nearBuilds, len(m.Builds)-1); at++ {
		count += c.cuts[m.Builds[at]]
		if slices.Contains(m.cuts, at) {
			count--
		}
	}
	return 3*count > c.series-1
}

// align moves each cut of m to the build nearby at which most series have one,
// if its values allow that. One step of a suite then has one build.
func (c crowd) align(m *member) {
	for k, cut := range m.cuts {
		lo, hi := sides(m.cuts, k, len(m.logs), sideBuilds)
		most := c.cuts[m.Builds[cut]]
		for at := max(cut-nearBuilds, lo+minRun); at <= min(cut+nearBuilds, hi-minRun); at++ {
			if count := c.cuts[m.Builds[at]]; count > most && m.couldStartAt(m.cuts, m.cuts[k], at) {
				m.cuts[k], most = at, count
			}
		}
	}
}

// couldStartAt reports whether the values would fit about as well if one of the cuts were at another place.
func (m *member) couldStartAt(cuts []int, cut, at int) bool {
	lo, hi := sides(cuts, slices.Index(cuts, cut), len(m.logs), sideBuilds)
	cost := func(at int) float64 { return fit(m.clean[lo:hi], []int{at - lo}, 0, 0).squares }
	before, after := m.logs[lo:cut], m.logs[cut:hi]
	slack := startSlack * spread(before, centre(before)) * spread(after, centre(after))
	return at > lo && at < hi && cost(at) < cost(cut)+slack
}
