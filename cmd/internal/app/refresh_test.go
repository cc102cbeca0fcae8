package app

import (
	"fmt"
	"strings"
	"testing"

	"plumbline/model/review"
)

// newTwoModels has chat and draw, both at 40 against a baseline of 50, in a review that accepts them.
func newTwoModels(t *testing.T) *scratch {
	s := newScratch(t)
	s.write("base/draw.json", `{"draw": {"short": {"latency_ms": 50}}}`)
	s.write("runs/draw.csv", strings.ReplaceAll(s.read("runs/6.csv"), "chat", "draw"))
	s.start()
	s.acceptAll()
	return s
}

func (s *scratch) configure(more string) { s.write("plumbline.toml", s.read("plumbline.toml")+more) }

func TestGroupingModelsMovesNoSkipAndLosesNoExclusion(t *testing.T) {
	skip := func(name string) decider {
		return func(r *review.Review) (review.Patch, error) { return r.Model(name).Skip(because) }
	}
	exclude := func(r *review.Review) (review.Patch, error) {
		request := review.ExclusionRequest{Builds: []string{"2026-06-03"}, Row: r.Model("draw").Rows[0]}
		return r.Exclude(request, because)
	}
	for name, c := range map[string]struct {
		answers []decider
		want    string
	}{
		"the first is skipped":  {[]decider{skip("chat")}, "from draw to Both, and only one of them is skipped"},
		"the second is skipped": {[]decider{skip("draw")}, "from draw to Both, and only one of them is skipped"},
		"a night is left out":   {[]decider{exclude}, "from draw to Both, which leaves out other builds"},
		"both are skipped":      {[]decider{skip("chat"), skip("draw")}, "<nil>"},
		"neither is":            {nil, "<nil>"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newTwoModels(t)
			for _, answer := range c.answers {
				s.decide(answer)
			}
			s.configure("[[model]]\nname = 'Both'\nmatch = ['chat', 'draw']\n")
			s.contains(fmt.Sprint(s.refresh()), c.want)
		})
	}
}

func TestARefreshOfARenamedModelAloneIsRefused(t *testing.T) {
	s := newTwoModels(t)
	s.configure("[[model]]\nname = 'Talk'\nmatch = ['chat']\n")
	project := s.project()
	project.Inputs.Models = []string{"Talk"}
	_, err := New(project).Reviews.Refresh(t.Context())
	s.contains(fmt.Sprint(err), "refresh the whole review first")
	s.must(s.refresh())
	if rows := s.open().Review.Rows(); len(rows) != 2 {
		t.Errorf("there are %d rows, want 2", len(rows))
	}
}

func TestANumberAddedLaterIsJudgedByItsOwnersRunsToo(t *testing.T) {
	s := newScratch(t)
	common := s.read("runs/6.csv")
	for _, config := range []string{"long", "huge"} {
		s.write("runs/"+config+".csv", strings.ReplaceAll(common, "short", config))
	}
	own := strings.ReplaceAll(common, ",40", ",20")
	s.write("mine/short.csv", own)
	s.write("mine/long.csv", strings.ReplaceAll(own, "short", "long"))
	s.start()
	owner := s.project()
	owner.Inputs.Models = []string{"chat"}
	owner.Inputs.Results = []string{"mine"}
	_, err := New(owner).Reviews.Refresh(t.Context())
	s.must(err)
	s.write("base/b.json",
		`{"chat": {"short": {"latency_ms": 50}, "long": {"latency_ms": 50}, "huge": {"latency_ms": 50}}}`)
	s.must(s.refresh())
	var means []string
	for _, row := range s.open().Review.Rows() {
		means = append(means, row.Config+" "+row.Mean.Or("none"))
	}
	s.equal(strings.Join(means, ", "), "short 20, long 20, huge none")
}

func TestAllBeforeANightHoldsForOneThatArrivesLate(t *testing.T) {
	s := newScratch(t)
	const second = "2026-06-02,chat,short,40\n"
	complete := s.read("runs/6.csv")
	s.write("runs/6.csv", strings.Replace(complete, second, "", 1))
	s.start()
	s.decide(func(r *review.Review) (review.Patch, error) {
		return r.Exclude(review.ExclusionRequest{Builds: []string{"2026-06-03"}, Before: true}, because)
	})
	s.write("runs/6.csv", complete)
	s.must(s.refresh())
	if row := s.open().Review.Rows()[0]; row.N != 6 {
		t.Errorf("%d runs count, want those of Jun 3 to 8", row.N)
	}
}
