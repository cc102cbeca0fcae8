package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/review"
)

// quiet is a Listener that keeps the warnings.
type quiet struct{ warnings []string }

func (q *quiet) Warn(warnings ...model.Warning) {
	for _, warning := range warnings {
		q.warnings = append(q.warnings, warning.String())
	}
}

func (*quiet) Reading(*results.Progress) func() { return func() {} }

// scratch is a synthetic project in the working directory.
type scratch struct {
	testing.TB
	quiet
}

// newScratch has one baseline of 50, and eight June nights at 40.
func newScratch(t testing.TB) *scratch {
	t.Chdir(t.TempDir())
	s := &scratch{TB: t}
	s.write("plumbline.toml", "baselines = [\"base\"]\nresults = [\"runs\"]\n")
	s.write("base/b.json", `{"chat": {"short": {"latency_ms": 50}}}`)
	s.measure(6, 40)
	return s
}

// measure gives the first eight nights of a month of 2026 one value.
func (s *scratch) measure(month int, latency float64) {
	table := "date,model,config,latency_ms\n"
	for day := 1; day <= 8; day++ {
		table += fmt.Sprintf("2026-%02d-%02d,chat,short,%v\n", month, day, latency)
	}
	s.write(fmt.Sprintf("runs/%d.csv", month), table)
}

func (s *scratch) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *scratch) write(name, content string) {
	s.Helper()
	s.must(os.MkdirAll(filepath.Dir(name), 0o777))
	s.must(os.WriteFile(name, []byte(content), 0o666))
}

func (s *scratch) read(name string) string {
	s.Helper()
	content, err := os.ReadFile(name)
	s.must(err)
	return string(content)
}

func (s *scratch) contains(text, wanted string) {
	s.Helper()
	if !strings.Contains(text, wanted) {
		s.Fatalf("want %q in:\n%s", wanted, text)
	}
}

// project is what one run of the program starts from.
func (s *scratch) project() *Project {
	project := &Project{Listener: &s.quiet}
	s.must(project.Load())
	return project
}

func (s *scratch) start() Started {
	s.Helper()
	started, err := New(s.project()).Reviews.Start(s.Context())
	s.must(err)
	return started
}

func (s *scratch) open() *OpenReview {
	s.Helper()
	opened, err := New(s.project()).Reviews.Open()
	s.must(err)
	return opened
}

func (s *scratch) acceptAll() *OpenReview {
	s.Helper()
	opened := s.open()
	s.must(opened.Update(s.Context(), func(r *review.Review) (review.Patch, error) {
		undecided, _ := r.Bulk(r.Rows(), false)
		return r.Decide(review.Accept, undecided, review.Note{By: "lead"})
	}))
	return opened
}

func TestStartingTwiceIsHarmless(t *testing.T) {
	s := newScratch(t)
	first, second := s.start(), s.start()
	if first.Existed || !second.Existed || second.Dir != filepath.Join(".plumbline", "2026-06-08") {
		t.Fatalf("first %+v, second %+v", first, second)
	}
}

func TestRefreshReopensWhatNewResultsChange(t *testing.T) {
	s := newScratch(t)
	s.start()
	s.acceptAll()
	s.measure(6, 30)
	refreshed, err := New(s.project()).Reviews.Refresh(t.Context())
	s.must(err)
	s.contains(strings.Join(refreshed.Changes.Reopened, "\n"), "proposal 38 → 28.5")
}

func TestPublishWritesOnlyWhatWasPreviewed(t *testing.T) {
	s := newScratch(t)
	s.start()
	screen := s.open()
	previewed := screen.Review
	s.acceptAll()
	if _, err := screen.Publish(t.Context(), previewed); !errors.Is(err, review.ErrOvertaken) {
		t.Fatalf("publishing an old preview gave %v", err)
	}
	s.contains(s.read("base/b.json"), "50")

	published, err := screen.Publish(t.Context(), screen.Review)
	s.must(err)
	s.contains(s.read("base/b.json"), "38")
	s.contains(s.read(published.BodyFiles[0]), "1 tightened")
}

func TestNoWayOfWritingSetsABaselineFromAnotherWorkload(t *testing.T) {
	const test = `[{"test_name": "t", "server_params": {"model": "m"}, "benchmark_params": [
		{"dataset_name": "d", "num_prompts": %d, "max_concurrency": 1, "baseline": {"mean_ttft_ms": 50}}]}]`
	s := newScratch(t)
	s.write("base/b.json", fmt.Sprintf(test, 10))
	for day := 1; day <= 8; day++ {
		stamp := fmt.Sprintf("2026060%d-120000", day)
		s.write("runs/result_t_d_1_10_"+stamp+".json", `{"date": "`+stamp+`", "model_id": "m", "num_prompts": 10,
			"max_concurrency": 1, "completed": 10, "failed": 0, "mean_ttft_ms": 40}`)
	}
	s.start()
	opened := s.acceptAll()
	s.write("base/b.json", fmt.Sprintf(test, 500))

	_, _, dry := opened.DryRun()
	_, published := opened.Publish(t.Context(), opened.Review)
	_, applied := opened.Apply(t.Context())
	for _, err := range []error{dry, published, applied} {
		if !IsStale(err) {
			t.Fatalf("got %v", err)
		}
		s.contains(err.Error(), "its workload changed")
	}
	s.contains(s.read("base/b.json"), `"mean_ttft_ms": 50`)
}
