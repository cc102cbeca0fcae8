package app

import (
	"os"
	"os/exec"
	"strings"

	"plumbline/model"
	"plumbline/model/review"
)

func (s *scratch) git(arguments ...string) string {
	s.Helper()
	output, err := exec.Command("git", arguments...).CombinedOutput()
	if err != nil {
		s.Fatalf("git %v: %v: %s", arguments, err, output)
	}
	return strings.TrimSpace(string(output))
}

// inGit commits the project to main, in a repository that none of the user's settings reach.
func (s *scratch) inGit() *scratch {
	if _, err := exec.LookPath("git"); err != nil {
		s.Skip("git is not installed")
	}
	s.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	s.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		s.Setenv("GIT_"+role+"_NAME", "lead")
		s.Setenv("GIT_"+role+"_EMAIL", "lead@example.com")
	}
	s.git("init", "-q", "--template=", "-b", "main")
	s.commit()
	return s
}

func (s *scratch) commit() {
	s.git("add", "-A")
	s.git("-c", "maintenance.auto=false", "commit", "-q", "--allow-empty", "-m", "Work")
}

// merge fast-forwards main to the branch that is checked out, which stays so.
func (s *scratch) merge() {
	s.commit()
	s.git("update-ref", "refs/heads/main", "HEAD")
}

var because = review.Note{By: "lead", Reason: "why"}

type decider = func(*review.Review) (review.Patch, error)

func (s *scratch) decide(patch decider) {
	s.Helper()
	s.must(s.open().Update(s.Context(), patch))
}

func overrideFirst(value string) decider {
	return func(r *review.Review) (review.Patch, error) {
		return r.Override([]*model.Row{r.Rows()[0]}, value, because)
	}
}

func signFirst(r *review.Review) (review.Patch, error) { return r.Models[0].Sign(because) }

func (s *scratch) apply() error {
	_, err := s.open().Apply(s.Context())
	return err
}

func (s *scratch) refresh() error {
	_, err := New(s.project()).Reviews.Refresh(s.Context())
	return err
}

func (s *scratch) body() string {
	s.Helper()
	pages, err := s.open().Report()
	s.must(err)
	return strings.Join(pages, "\n")
}

// findings lists the kinds of what check finds.
func (s *scratch) findings() string {
	s.Helper()
	findings, err := s.open().Check()
	s.must(err)
	var kinds []string
	for _, finding := range findings {
		kinds = append(kinds, finding.Kind)
	}
	return strings.Join(kinds, " ")
}
