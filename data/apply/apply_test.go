package apply

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/meaning"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
)

const original = `[{"test_name": "t", "server_params": {"model": "m"}, "benchmark_params": [
	{"dataset_name": "d", "num_prompts": 4, "baseline": {"ttft_ms": 50.0, "qps": 7}}]}]`

// edited is the original file with pairs of old and new text replaced.
func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(original) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(location, text string) *baseline.Document {
	return must(formats.Baselines().Parse(filepath.Base(location), location, []byte(text)))
}

func filesOf(text string, journal ...store.Written) Files {
	files := Files{Documents: []*baseline.Document{parse("b.json", text)}, Journal: store.Journal{}}
	for _, entry := range journal {
		files.Journal[entry] = true
	}
	return files
}

type unconfigured struct{ *config.Config }

func (unconfigured) CanonicalHardware(label string) string { return label }

// reviewSetting freezes the original file, and overrides its first number, ttft_ms, with a value.
func reviewSetting(value string) *review.Review {
	cases := parse("b.json", original).Cases
	namer := baseline.NewNamer(cases, unconfigured{&config.Config{}})
	var rows []*model.Row
	for _, number := range cases[0].Numbers {
		rule := model.DefaultRule(model.DefaultWindowDays)
		rule.Better = meaning.Direction(number.Metric)
		row := &model.Row{BaselineRef: namer.Ref(number), Model: "m", Rule: &rule, AllSeries: []model.Series{{}}}
		row.ID = row.Address.ID()
		row.Judge()
		rows = append(rows, row)
	}
	evidence := &review.Evidence{Name: "m"}
	evidence.SetRows(rows)
	r := &review.Review{Models: []*review.ModelReview{review.NewModelReview(evidence, review.Answers{})}}
	return must(r.Apply(must(r.Override(rows[:1], value, review.Note{Reason: "why"}))))
}

func wrote(r *review.Review, value float64) store.Written {
	return store.Written{Row: r.Rows()[0].ID, Value: model.Some(value)}
}

func TestPrepareWritesOnlyOverWhatTheReviewKnows(t *testing.T) {
	r := reviewSetting("40")
	for name, c := range map[string]struct {
		files         Files
		want, caution string
	}{
		"the frozen file":        {filesOf(original), edited("50.0", "40"), ""},
		"its own earlier edit":   {filesOf(edited("50.0", "45"), wrote(r, 45)), edited("50.0", "40"), ""},
		"an undecided hand edit": {filesOf(edited(": 7", ": 8")), edited("50.0", "40", ": 7", ": 8"), "left as it is"},
	} {
		plan := must(c.files.Prepare(r))
		if plan.Numbers != 1 || string(plan.Edits[0].After.Raw) != c.want {
			t.Errorf("%s: %d numbers, with the diff\n%s", name, plan.Numbers, plan.Diff())
		}
		cautions := strings.Join(plan.Cautions, "\n")
		if !strings.Contains(cautions, c.caution) || c.caution == "" && cautions != "" {
			t.Errorf("%s: the cautions are %q, want %q", name, cautions, c.caution)
		}
	}
}

func TestPrepareRefusesAStaleNumber(t *testing.T) {
	for text, want := range map[string]string{
		edited("50.0", "45"):   "is 45, but the review froze it as 50 and decided on 40",
		edited(`"d"`, `"e"`):   "is gone from the file",
		edited(": 4,", ": 9,"): "its workload changed",
	} {
		_, err := filesOf(text).Prepare(reviewSetting("40"))
		if _, stale := errors.AsType[*StaleError](err); !stale || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCheckNamesEachKindOfDifference(t *testing.T) {
	applied := func(old, new string) string { return edited("50.0", "40", old, new) }
	for _, c := range []struct{ text, kind, want string }{
		{original, NotApplied, "is 50 and should be 40"},
		{applied(": 7", ": 8"), handEdit, "is 8, but the review froze it as 7"},
		{applied(": 4,", ": 9,"), handEdit, "its workload changed"},
		{applied(": 4,", `: 4, "enabled": false,`), handEdit, "it was switched off"},
		{applied(": 7", `: 7, "rtf": 1`), handEdit, "/rtf is 1, but is not in the review"},
	} {
		findings := filesOf(c.text).Check(reviewSetting("40"))
		if len(findings) != 2 || findings[0].Kind != unsigned {
			t.Fatalf("%s: got %v", c.want, findings)
		}
		if got := findings[1]; got.Kind != c.kind || !strings.Contains(got.Message, c.want) {
			t.Errorf("got %v, want %s: %s", got, c.kind, c.want)
		}
	}
}

func TestUnappliedTakesBackOnlyTheReviewsOwnEdits(t *testing.T) {
	r := reviewSetting("40")
	documents := must(filesOf(edited("50.0", "40", ": 7", ": 8"), wrote(r, 40)).Unapplied(r))
	if got, want := string(documents[0].Raw), edited(": 7", ": 8"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAWrittenLooseningMayNotLoseItsRow(t *testing.T) {
	for _, c := range []struct {
		value            float64
		carried, refused bool
	}{
		{value: 60, refused: true},
		{value: 60, carried: true},
		{value: 40},
	} {
		r := reviewSetting(fmt.Sprint(c.value))
		files := filesOf(edited("50.0", fmt.Sprint(c.value)), wrote(r, c.value))
		successor := func(row *model.Row) (*review.ModelReview, *model.Row) {
			if c.carried {
				return r.Models[0], row
			}
			return nil, nil
		}
		if err := files.CheckRefresh(r, successor); (err != nil) != c.refused {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestBoundsAllowOnlyBaselinesInTheTreeOrNamedFiles(t *testing.T) {
	const notBaselines = `{"engines": {"node": {"major": 22}}}`
	outside := filepath.Join(t.TempDir(), "b.json")
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		location, text string
		flagged        []string
		refusal        string
	}{
		{"b.json", original, nil, ""},
		{"b.json", `{"m": {"c": {"qps": 1}}}`, nil, ""},
		{"package.json", notBaselines, nil, "may not be a baseline file"},
		{"package.json", notBaselines, []string{"package.json"}, ""},
		{outside, original, nil, "is outside the work tree"},
		{outside, original, []string{outside}, ""},
	} {
		if err := os.WriteFile(c.location, []byte(c.text), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := NewBounds(".", c.flagged, &config.Config{}).resolve(parse(c.location, c.text))
		if (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%s, with the flags %v: got %v, want %q", c.location, c.flagged, err, c.refusal)
		}
	}
}
