package app

import (
	"fmt"
	"path/filepath"
	"testing"

	"plumbline/model/review"
)

const looserByHand = `{"chat": {"short": {"latency_ms": 500}}}`

// finishOnJune makes the branch june, and on it a review that is accepted, signed and applied.
func (s *scratch) finishOnJune() {
	s.git("switch", "-qc", "june")
	s.measure(6, 80)
	s.start()
	s.acceptAll()
	s.decide(signFirst)
	s.must(s.apply())
}

func TestTheBodySaysSoWhenThereIsNoBaseBranch(t *testing.T) {
	s := newScratch(t).inGit()
	s.git("branch", "-m", "work")
	s.write("base/b.json", looserByHand)
	s.finishOnJune()
	s.contains(s.body(), "Not every file could be compared with the base branch")
}

func TestWhatOnlyTheLocalBaseBranchHasIsPartOfThePR(t *testing.T) {
	s := newScratch(t).inGit()
	s.git("update-ref", "refs/remotes/origin/main", "HEAD")
	s.write("base/b.json", looserByHand)
	s.commit()
	s.finishOnJune()
	s.equal(s.findings(), "undecided-loosening")
}

func TestAnOverrideWithoutAReasonExcusesNoLoosening(t *testing.T) {
	s := newScratch(t).inGit()
	s.write("base/b.json", looserByHand)
	s.finishOnJune()
	s.decide(func(r *review.Review) (review.Patch, error) {
		return r.Override(r.Rows(), "90", review.Note{By: "lead"})
	})
	s.decide(signFirst)
	s.must(s.apply())
	s.equal(s.findings(), "undecided-loosening")
}

func TestACloneOfThePRsBranchAloneIsNotItsOwnBase(t *testing.T) {
	s := newScratch(t).inGit()
	s.write("base/b.json", looserByHand)
	s.finishOnJune()
	s.commit()
	s.git("switch", "-q", "main")
	clone := t.TempDir()
	s.git("clone", "-q", "--single-branch", "-b", "june", ".", clone)
	t.Chdir(clone)
	s.contains(s.body(), "Not every file could be compared with the base branch")
}

func TestCheckSaysSoWhenItRunsOutsideTheRepository(t *testing.T) {
	s := newScratch(t).inGit()
	s.write("base/b.json", looserByHand)
	s.finishOnJune()
	project := s.project()
	var err error
	project.Inputs.Config, err = filepath.Abs("plumbline.toml")
	s.must(err)
	t.Chdir(t.TempDir())
	s.must(project.Load())
	opened, err := New(project).Reviews.Open()
	s.must(err)
	findings, err := opened.Check()
	s.must(err)
	s.contains(fmt.Sprint(findings), "unchecked  not every baseline could be compared")
	s.contains(fmt.Sprint(findings), "the working directory is not in the repository of")
}

func TestABaselineBeyondTheRepositoryHidesNoLooseningWithinIt(t *testing.T) {
	s := newScratch(t)
	beyond := filepath.Join(t.TempDir(), "shared.json")
	s.write(beyond, `{"draw": {"short": {"latency_ms": 50}}}`)
	s.write("plumbline.toml", "baselines = ['base', '"+beyond+"']\nresults = ['runs']\n")
	s.inGit().write("base/b.json", looserByHand)
	s.finishOnJune()
	s.equal(s.findings(), "undecided-loosening")
}

func TestCheckSaysSoWhereThereIsNoBaseBranch(t *testing.T) {
	s := newScratch(t)
	s.start()
	s.acceptAll()
	s.findings()
	s.contains(fmt.Sprint(s.warnings), "there is no base branch; they were compared only with the review")

	project := s.project()
	project.TargetBranch = "main" // a checkout without git, in a pull request's job
	checked, err := New(project).Reviews.Check()
	s.must(err)
	s.contains(fmt.Sprint(checked.Findings), "unchecked  not every baseline could be compared")
}
