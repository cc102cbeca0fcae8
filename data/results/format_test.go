package results_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"plumbline/data/results"
	"plumbline/data/results/resultstest"
	"plumbline/model"
)

// toy reads {"toy": {metric: value}, "unit": …, "better": …}, in files that may be named toy_DATE.json.
type toy struct{ model string }

func (t toy) format() results.Format {
	return results.Format{Recognises: t.Recognises, Read: t.Read, TypicalKeys: []string{"toy"}, ReadName: t.ReadName}
}

func (toy) ReadName(name string) (model.Date, bool) {
	at, err := time.Parse("toy_2006-01-02.json", name)
	if err != nil {
		return 0, false
	}
	return model.DateOf(at), true
}

func (toy) Recognises(f *results.File) bool { return f.JSON.Get("toy").Exists() }

func (t toy) Read(f *results.File) error {
	var readings []results.Reading
	for key, value := range f.JSON.Get("toy").Members() {
		if reading, ok := f.ReadingOf(key, value); ok {
			reading.Unit = f.JSON.Get("unit").Text()
			reading.Better = model.Direction(f.JSON.Get("better").Text())
			readings = append(readings, reading)
		}
	}
	record := results.Record{
		Subject: &results.Subject{Model: t.model, Config: "c"},
		Time:    f.TimeOf(f.JSON.Get("date").Text()),
		Commit:  f.JSON.Get("commit").Text(),
	}
	if err := f.Add(record, readings...); err != nil {
		return err
	}
	if f.JSON.Get("spoiled").Exists() {
		return errors.New("it is spoiled")
	}
	return nil
}

func TestWhatAFormatAddsIsKept(t *testing.T) {
	for content, want := range map[string]string{
		`{"toy": {"a": "1", "b": null, "c": "x"}}`:     "m c a=1\nm c b=NaN",
		`{"toy": {"a": 1}, "date": "20260601-120000"}`: "2026-06-01 m c a=1",
		`{"toy": {"a": 1, "b": 2}, "unit": "ms"}`:      "m c a=1ms\nm c b=2ms",
		`{"toy": {"a": 1}, "better": "higher"}`:        "m c a=1 higher",
		`{"toy": {"a": 1, "a": 2}}`:                    "! skipped: it gives a metric twice; remove one",
		`{"toy": {"a": 1}, "spoiled": true}`:           "! skipped: it is spoiled",
		`{"other": 1}`:                                 "",
		`{"other": `:                                   "",
	} {
		if got := resultstest.Digest("a.json", content, results.Options{}, toy{"m"}.format()); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", content, got, want)
		}
	}
}

func TestReadingsWithAUnitAreRunsOfTheirOwn(t *testing.T) {
	const content = `{"toy": {"a": 1, "b": 2}, "unit": "ms", "commit": "abc"}`
	found, _ := results.Read("a.json", []byte(content), []results.Format{toy{}.format()}, results.Options{})
	if len(found) != 2 || !found[1].Sparse || found[1].Build.Commit != "abc" {
		t.Errorf("%+v", found)
	}
}

func TestTheFirstFormatWins(t *testing.T) {
	got := resultstest.Digest("a.json", `{"toy": {"a": 1}}`, results.Options{},
		toy{"first"}.format(), toy{"second"}.format())
	if got != "first c a=1" {
		t.Error(got)
	}
}

func TestDamagedResultsAreNamed(t *testing.T) {
	resultstest.Check(t, toy{}.format(), "a.json", map[string]string{
		`{"toy": {"a": 1`:       "ends too early",
		"{\"a\": \"toy\"}\n{}":  "JSON Lines in none of the result formats",
		`log: {"toy": {}}`:      "other text before its JSON",
		strings.Repeat("\n", 2): "the file is empty",
	})
	resultstest.Check(t, toy{}.format(), "toy_2026-06-01.json", map[string]string{"{}": "none of the result formats"})
}
