package app

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"plumbline/model"
	"plumbline/model/review"
)

var truthSeeds = flag.Int("truth.seeds", 8, "how many sequences TestThePRBodyAgreesWithAudit tries")

// TestThePRBodyAgreesWithAudit does random things to a synthetic project in git, on main for even seeds and on a
// branch for odd ones. A step may be refused; whenever apply is not, the PR body must agree with audit.
func TestThePRBodyAgreesWithAudit(t *testing.T) {
	for seed := range *truthSeeds {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			w := newWalk(t, seed)
			steps := w.steps()
			for range 40 {
				step := pick(w, steps)
				t.Log(step.name, step.take())
			}
			t.Log("apply", w.applyAndCompare())
		})
	}
}

type walk struct {
	*scratch
	random *rand.Rand
	month  int
	names  int // how many files have been renamed
}

// plainFile is a baseline file: model, config, metric.
type plainFile map[string]map[string]map[string]float64

var (
	walkModels  = []string{"chat", "code"}
	walkConfigs = []string{"short", "long"}
)

func pick[T any](w *walk, from []T) T { return from[w.random.IntN(len(from))] }

func newWalk(t *testing.T, seed int) *walk {
	w := &walk{scratch: newScratch(t), random: rand.New(rand.NewPCG(uint64(seed), 0)), month: 6}
	w.must(os.Remove("base/b.json"))
	for _, name := range walkModels {
		w.save("base/"+name+".json", plainFile{name: {"short": {"latency_ms": 50}, "long": {"latency_ms": 50}}})
	}
	w.must(w.newResults())
	w.inGit()
	if seed%2 == 1 {
		w.git("switch", "-qc", "update")
	}
	w.start()
	return w
}

func (w *walk) save(path string, file plainFile) {
	content, err := json.MarshalIndent(file, "", strings.Repeat(" ", w.random.IntN(4)))
	w.must(err)
	w.write(path, string(content))
}

func (w *walk) someFile() (path string, file plainFile) {
	paths, _ := filepath.Glob("base/*.json")
	path = pick(w, paths)
	w.must(json.Unmarshal([]byte(w.read(path)), &file))
	return path, file
}

// newResults measures this month again, or the next.
func (w *walk) newResults() error {
	w.month = min(12, w.month+w.random.IntN(2))
	table := "date,model,config,latency_ms\n"
	for _, name := range walkModels {
		for _, config := range walkConfigs {
			level := pick(w, []int{30, 40, 41, 60})
			for day := 1; day <= 8; day++ {
				table += fmt.Sprintf("2026-%02d-%02d,%s,%s,%d\n", w.month, day, name, config, level+day%2)
			}
		}
	}
	w.write(fmt.Sprintf("runs/%d.csv", w.month), table)
	return nil
}

type step struct {
	name string
	take func() error
}

func (w *walk) steps() []step {
	always := func(do func()) func() error {
		return func() error {
			do()
			return nil
		}
	}
	start := func() error {
		_, err := New(w.project()).Reviews.Start(w.Context())
		return err
	}
	steps := []step{
		{"start", start},
		{"new results", w.newResults},
		{"commit", always(w.commit)},
		{"merge", always(w.merge)},
		{"rename", always(w.rename)},
		{"reformat", always(func() { w.save(w.someFile()) })},
		{"hand edit", always(w.editByHand)},
		{"finish", w.finish},
	}
	often := []step{{"refresh", w.refresh}, {"apply", w.applyAndCompare}}
	return slices.Concat(steps, w.decisions(), slices.Repeat(often, 3))
}

func (w *walk) rename() {
	path, _ := w.someFile()
	w.names++
	w.must(os.Rename(path, fmt.Sprintf("base/renamed-%d.json", w.names)))
}

func (w *walk) editByHand() {
	path, file := w.someFile()
	config := pick(w, walkConfigs)
	for _, configs := range file {
		configs[config] = map[string]float64{"latency_ms": pick(w, []float64{20, 70})}
	}
	w.save(path, file)
}

// finish accepts what is undecided, signs, applies and commits.
func (w *walk) finish() error {
	opened := w.acceptAll()
	for i := range opened.Review.Models {
		w.decide(func(r *review.Review) (review.Patch, error) { return r.Models[i].Sign(because) })
	}
	defer w.commit()
	return w.applyAndCompare()
}

func (w *walk) decisions() []step {
	type rows = []*model.Row
	onRow := func(name string, decide func(*review.Review, rows) (review.Patch, error)) step {
		return step{name, func() error {
			return w.open().Update(w.Context(), func(r *review.Review) (review.Patch, error) {
				if len(r.Rows()) == 0 {
					return review.Patch{}, nil
				}
				return decide(r, rows{pick(w, r.Rows())})
			})
		}}
	}
	return []step{
		onRow("accept", func(r *review.Review, one rows) (review.Patch, error) {
			return r.Decide(review.Accept, one, because)
		}),
		onRow("reject", func(r *review.Review, one rows) (review.Patch, error) {
			return r.Decide(review.Reject, one, because)
		}),
		onRow("override", func(r *review.Review, one rows) (review.Patch, error) {
			return r.Override(one, pick(w, []string{"25", "45", "90", "95"}), because)
		}),
		onRow("remove", func(r *review.Review, one rows) (review.Patch, error) { return r.Remove(one[0], because) }),
		onRow("reset", func(r *review.Review, one rows) (review.Patch, error) { return r.Reset(one), nil }),
		onRow("exclude", func(r *review.Review, one rows) (review.Patch, error) {
			return r.Exclude(review.ExclusionRequest{Builds: []string{r.Window.To.String()}, Row: one[0]}, because)
		}),
		onRow("skip", func(r *review.Review, one rows) (review.Patch, error) {
			return r.Model(one[0].Model).Skip(because)
		}),
	}
}

// weakening is a line of the table of what is loosened and removed.
type weakening struct{ model, config, before, after string }

var weakeningLine = regexp.MustCompile(`(?m)^\| (\w+) \| (\w+) \| latency\\?_ms \| (\S+) \| (\S+) \|`)

func weakeningsIn(body string) []weakening {
	_, section, _ := strings.Cut(body, "## Loosened and removed")
	section, _, _ = strings.Cut(section, "\n## ")
	var listed []weakening
	for _, cells := range weakeningLine.FindAllStringSubmatch(section, -1) {
		listed = append(listed, weakening{cells[1], cells[2], cells[3], cells[4]})
	}
	return listed
}

var (
	headline      = regexp.MustCompile(`baselines? changed\*\*.*`)
	headlineCount = regexp.MustCompile(`(\d+) (?:loosened|removed)[,;.]`)
)

func (w *walk) applyAndCompare() error {
	body := w.body()
	if err := w.apply(); err != nil {
		return err
	}
	listed := weakeningsIn(body)
	base := w.git("merge-base", "main", "HEAD")
	found, err := New(w.project()).Audits.Audit(w.Context(), []string{base, "."}, false)
	w.must(err)
	var audited []weakening
	for _, change := range found.Changes {
		if change.Kind.Weakens() {
			line := weakening{change.Model, change.Config, change.Old.String(), change.New.Or("removed")}
			audited = append(audited, line)
			if !slices.Contains(listed, line) {
				w.Fatalf("audit finds %v, and the PR body lists only %v", line, listed)
			}
		}
	}
	// The body is also the record of a review whose edits the base has by now, or has overtaken.
	for _, line := range listed {
		if !slices.Contains(audited, line) && w.numberAt(base, line) == line.before {
			w.Fatalf("the PR body lists %v, and audit finds only %v", line, audited)
		}
	}
	counted := 0
	for _, match := range headlineCount.FindAllStringSubmatch(headline.FindString(body), -1) {
		count, _ := strconv.Atoi(match[1])
		counted += count
	}
	if counted != len(listed) {
		w.Fatalf("the headline counts %d, and the table lists %v in:\n%s", counted, listed, body)
	}
	if strings.Contains(body, "not decided in this review") && w.findings() == "" {
		w.Fatalf("check is ready over %v", listed)
	}
	return nil
}

// numberAt reads a line's number from a commit, without plumbline.
func (w *walk) numberAt(commit string, line weakening) string {
	for path := range strings.FieldsSeq(w.git("ls-tree", "--name-only", commit, "base/")) {
		var file plainFile
		w.must(json.Unmarshal([]byte(w.git("show", commit+":"+path)), &file))
		if value, found := file[line.model][line.config]["latency_ms"]; found {
			return model.Some(value).String()
		}
	}
	return "absent"
}
