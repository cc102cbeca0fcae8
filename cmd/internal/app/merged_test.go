package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plumbline/model/review"
)

const nextReview = "`plumbline start` begins the next review"

// finishJune takes the one baseline from 50 to 38, signed and written.
func (s *scratch) finishJune() {
	s.start()
	s.acceptAll()
	s.decide(signFirst)
	s.must(s.apply())
}

func (s *scratch) equal(got, want string) {
	s.Helper()
	if got != want {
		s.Fatalf("got %q, want %q", got, want)
	}
}

func TestAMergedReviewIsNotReopened(t *testing.T) {
	for name, merge := range map[string]func(*scratch){
		"all on main": func(s *scratch) {
			s.finishJune()
			s.commit()
		},
		"from a branch": func(s *scratch) {
			s.git("switch", "-qc", "june")
			s.finishJune()
			s.merge()
		},
		"into a remote's configured branch, and then renamed": func(s *scratch) {
			s.write("plumbline.toml", s.read("plumbline.toml")+"[git]\nbranch = \"trunk\"\n")
			s.git("switch", "-qc", "june")
			s.finishJune()
			s.commit()
			s.git("update-ref", "refs/remotes/upstream/trunk", "HEAD")
			s.git("mv", "base/b.json", "base/c.json")
			s.must(s.refresh())
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScratch(t).inGit()
			merge(s)
			s.must(s.refresh())
			s.must(s.apply())
			s.measure(6, 41)
			s.contains(fmt.Sprint(s.refresh()), "would reopen its row; "+nextReview)
			s.decide(overrideFirst("45"))
			s.contains(fmt.Sprint(s.apply()), "cannot become 45 here; "+nextReview)
			s.equal(filepath.Base(s.start().Dir), "2026-06-08-2")
			s.equal(s.open().Review.Rows()[0].Baseline.String(), "38")
			s.equal(filepath.Base(s.start().Dir), "2026-06-08-2")
		})
	}
}

func TestARefreshMovesOnlyAReviewThatIsUnfinishedOrUnmerged(t *testing.T) {
	for name, c := range map[string]struct {
		prepare func(*scratch)
		signed  bool
		refused bool
	}{
		"no git":             {prepare: func(*scratch) {}},
		"no git, and signed": {prepare: func(*scratch) {}, signed: true, refused: true},
		"committed to main":  {prepare: func(s *scratch) { s.inGit() }, refused: true},
		"committed to a branch": {signed: true, prepare: func(s *scratch) {
			s.must(os.Rename(".plumbline", "../aside"))
			s.inGit().git("switch", "-qc", "june")
			s.must(os.Rename("../aside", ".plumbline"))
			s.commit()
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScratch(t)
			s.start()
			s.acceptAll()
			s.must(s.apply())
			if c.signed {
				s.decide(signFirst)
			}
			c.prepare(s)
			s.measure(7, 41)
			if c.refused {
				s.contains(fmt.Sprint(s.refresh()), nextReview)
			} else {
				s.must(s.refresh())
			}
		})
	}
}

func TestARowIsFollowedIntoAnotherFile(t *testing.T) {
	for name, move := range map[string]func(*scratch){
		"a renamed file": func(s *scratch) { s.must(os.Rename("base/b.json", "base/c.json")) },
		"a moved test": func(s *scratch) {
			s.write("base/c.json", s.read("base/b.json"))
			s.write("base/b.json", "{}")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScratch(t)
			s.start()
			s.decide(func(r *review.Review) (review.Patch, error) {
				return r.Exclude(review.ExclusionRequest{Builds: []string{"2026-06-03"}, Row: r.Rows()[0]}, because)
			})
			s.decide(overrideFirst("90"))
			s.decide(signFirst)
			s.must(s.apply())
			move(s)
			s.equal(s.findings(), "")
			s.must(s.refresh())
			s.equal(s.findings(), "")
			s.contains(s.body(), "| 50 | 90 |")
			if row := s.open().Review.Rows()[0]; row.File != "c.json" || row.N != 7 {
				t.Fatalf("the row is in %s, with %d runs", row.File, row.N)
			}
			s.decide(func(r *review.Review) (review.Patch, error) { return r.Reset(r.Rows()), nil })
			s.must(s.apply())
			s.contains(s.read("base/c.json"), ": 50}")
		})
	}
}

func TestARowIsNotFollowedByAGuess(t *testing.T) {
	s := newScratch(t)
	s.start()
	s.decide(overrideFirst("90"))
	s.must(s.apply())
	s.write("base/c.json", s.read("base/b.json"))
	s.must(os.Rename("base/b.json", "base/d.json"))
	if err := s.apply(); !IsStale(err) {
		t.Errorf("apply gave %v", err)
	}
	s.contains(fmt.Sprint(s.refresh()), "would go unreported")
}

func TestAMovedFolderIsFoundOrAskedFor(t *testing.T) {
	s := newScratch(t)
	s.start()
	s.acceptAll()
	s.must(os.Rename("base", "perf"))
	s.contains(fmt.Sprint(s.apply()), "say where they are now with --baselines")
	s.write("plumbline.toml", strings.Replace(s.read("plumbline.toml"), `"base"`, `"perf"`, 1))
	s.must(s.apply())
	s.contains(s.read("perf/b.json"), ": 38}")
}

func TestAHandEditThatARefreshFrozeIsNotCalledTightened(t *testing.T) {
	s := newScratch(t).inGit()
	s.git("switch", "-qc", "june")
	s.measure(6, 80)
	s.start()
	s.write("base/b.json", `{"chat": {"short": {"latency_ms": 90}}}`)
	s.must(s.refresh())
	s.acceptAll()
	s.decide(signFirst)
	s.must(s.apply())
	s.contains(s.body(), "**1 of 1 baseline changed**: 1 loosened.")
	s.contains(s.body(), "| 50 | 76 |")
	s.contains(s.body(), "not decided in this review**, which found it as 90")
	s.equal(s.findings(), "undecided-loosening")
	s.decide(overrideFirst("76"))
	s.decide(signFirst)
	s.contains(s.body(), "| 50 | 76 |")
	s.equal(s.findings(), "")
}

// cancelledLater is a context that is cancelled once it has been asked a number of times.
type cancelledLater struct {
	context.Context
	answers *int // how often Err is still nil
}

func (c cancelledLater) Err() error {
	*c.answers--
	if *c.answers < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptedApplyWritesAllOrNothing(t *testing.T) {
	s := newScratch(t)
	s.start()
	s.acceptAll()
	for patience := 0; ; patience++ {
		answers := patience
		_, err := s.open().Apply(cancelledLater{context.Background(), &answers})
		if err == nil {
			if patience < 3 {
				t.Fatalf("apply looked for an interrupt only %d times", patience)
			}
			break
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		s.contains(s.read("base/b.json"), ": 50}")
	}
	s.contains(s.read("base/b.json"), ": 38}")
}

func TestASecondReviewTakesBackOnlyItsOwnKnownRegressions(t *testing.T) {
	s := newScratch(t)
	s.write("base/b.json", `{"chat": {"short": {"latency_ms": 30}, "long": {"latency_ms": 50}}}`)
	s.write("runs/long.csv", strings.ReplaceAll(s.read("runs/6.csv"), "short", "long"))
	s.inGit().start()
	keepFirst := func(r *review.Review) (review.Patch, error) { return r.Decide(review.Accept, r.Rows()[:1], because) }
	s.decide(keepFirst)
	s.finishJune()
	s.commit()
	s.contains(s.start().Dir, "2026-06-08-2")
	s.decide(keepFirst)
	s.decide(func(r *review.Review) (review.Patch, error) { return r.Reset(r.Rows()), nil })
	if known := s.open().Review.Known.All(); len(known) != 1 {
		t.Errorf("%d regressions are known, want the first review's", len(known))
	}
}
