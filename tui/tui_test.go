package tui

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/triage"
)

// memory is a Backend without a disk.
type memory struct{ review *review.Review }

func (m *memory) Load() (*review.Review, error) { return m.review, nil }

func (m *memory) Save(patch review.Patch) (*review.Review, error) {
	next, err := m.review.Apply(patch)
	if err == nil {
		m.review = next
	}
	return m.review, err
}

func (m *memory) Preview() (Preview, error) {
	return Preview{Diff: "+" + strings.Repeat("長", 200), Body: []string{"## Purpose"}}, nil
}
func (m *memory) Write(*review.Review) ([]string, error)  { return []string{"Wrote it."}, nil }
func (m *memory) Export(*triage.Incident) (string, error) { return "incident.md", nil }
func (m *memory) Remember(string) error                   { return nil }

// awkwardReview has wide and long names, extreme values, empty series, addable rows, and a model with nothing else.
func awkwardReview() *review.Review {
	const last = model.Date(20600)
	random := rand.New(rand.NewPCG(1, 1))
	rule := model.DefaultRule(8)
	rule.Better, rule.ZeroIsValid = model.Lower, true
	r := &review.Review{Header: model.Header{Window: model.Window{From: last - 7, To: last}, Rule: rule, Warnings: []model.Warning{{File: "f", Message: "m", Skipped: true}}}}
	for m, name := range []string{"plain", strings.Repeat("模型/", 30), "only spares"} {
		evidence := &review.Evidence{Name: name, Owners: []string{"@" + name}}
		var rows []*model.Row
		for i, level := range []float64{100, 1e-12, 1e90, 0, 100, 3, 100, 100} {
			var series model.Series
			for night := range []int{90, 1, 8, 8, 0, 400, 30, 8}[i] {
				series.Builds = append([]*model.Build{{Date: last - model.Date(night), ID: fmt.Sprint(900 - night)}}, series.Builds...)
				series.Values = append([]float64{level * (1 + 0.01*random.NormFloat64() + float64(i%3*min(1, 4/(night+1))))}, series.Values...)
			}
			row := &model.Row{ID: model.RowID(fmt.Sprint(m, i)), Model: name, Rule: &rule, Window: r.Window, AllSeries: []model.Series{series}}
			row.Config, row.Metric, row.Pointer = strings.Repeat("設定 c=1", i/2*m+1), strings.Repeat("ttft_", i+1), fmt.Sprint("/", i/4, "/x")
			if row.Addable, row.Ungated = m == 2 || i == 7, m == 2; !row.Addable {
				row.Baseline = model.Some(level * 1.1)
			}
			row.Judge()
			rows = append(rows, row)
		}
		evidence.SetRows(rows)
		r.Models = append(r.Models, review.NewModelReview(evidence, review.Answers{}))
	}
	return r
}

func testOptions() Options {
	r := awkwardReview()
	return Options{Backend: &memory{r}, Review: r, Who: "me", Now: func() string { return "now" }}
}

// TestAnyKeysAtAnySize presses seeded random keys. Every frame must fill its terminal exactly,
// and undoing everything must leave nothing decided.
func TestAnyKeysAtAnySize(t *testing.T) {
	var keys []tea.KeyMsg
	for _, r := range "aaaroooARBvcd+++-xxxswtmipnN*/1230SjjjkgGuUKe!?q5" {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
	for _, special := range []tea.KeyType{tea.KeyEnter, tea.KeyEnter, tea.KeyEnter, tea.KeyEnter, tea.KeyEnter, tea.KeyEnter, tea.KeyEsc, tea.KeyEsc, tea.KeyTab, tea.KeyDown, tea.KeyDown, tea.KeyUp, tea.KeyPgDown, tea.KeyRight} {
		keys = append(keys, tea.KeyMsg{Type: special})
	}
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 2))
		a := newApp(testOptions(), lipgloss.NewRenderer(io.Discard))
		for step := range 600 {
			if step%40 == 0 {
				sizes := [][2]int{{80, 24}, {200, 60}, {leastWidth, leastHeight}, {1 + random.IntN(220), 1 + random.IntN(70)}}
				size := sizes[random.IntN(len(sizes))]
				a.Update(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
			}
			if step%7 == 0 {
				a.Update(tea.MouseMsg{X: random.IntN(a.width), Y: random.IntN(a.height), Button: tea.MouseButtonLeft})
			}
			a.Update(keys[random.IntN(len(keys))])
			lines := strings.Split(a.View(), "\n")
			for _, text := range lines {
				if len(lines) != a.height || ansi.StringWidth(text) != a.width {
					t.Fatalf("seed %d, step %d: at %d×%d there are %d lines, one of them %d wide:\n%s", seed, step, a.width, a.height, len(lines), ansi.StringWidth(text), a.View())
				}
			}
		}
		if len(a.done) == 0 {
			t.Errorf("seed %d decided nothing", seed)
		}
		for len(a.done) > 0 {
			a.undo()
		}
		for _, m := range a.Review.Models {
			if answers := m.Answers; len(answers.Decisions)+len(answers.Exclusions) > 0 || answers.Signoff != (review.Signoff{}) {
				t.Errorf("seed %d: after undoing everything, %+v is left", seed, answers)
			}
		}
	}
}

func TestNoKeyHasTwoMeanings(t *testing.T) {
	meanings := map[string]string{}
	for _, group := range KeyReference()[:4] {
		for _, key := range group.Keys {
			for _, name := range key.Names {
				if other, taken := meanings[name]; taken {
					t.Errorf("%s is both %q and %q", name, other, key.Help)
				}
				meanings[name] = key.Help
			}
		}
	}
}
