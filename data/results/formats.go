package results

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"plumbline/data/jsontree"
	"plumbline/data/textfile"
	"plumbline/data/vllm"
	"plumbline/model"
	"plumbline/model/quantity"
)

// A format reads one kind of result file. It returns errOtherFormat for any other
// kind, and any other error for a file of its own kind that is no use at all.
type format func(*source) error

var errOtherFormat = errors.New("not this format")

// formats are tried in order. A new format is one function, listed here.
var formats = []format{readOmni, readDiffusion, readMatrix, readRecords, readGoBench, readDelimited}

// Options settle what a table leaves open.
type Options struct {
	DateOrder quantity.DateOrder
	Decimal   quantity.Mark
}

// source is one file on its way through the formats.
type source struct {
	*reader
	file
	text      []byte
	json      jsontree.Value // absent unless the whole text is JSON
	jsonError error
}

// reader is one worker's memory, kept from file to file.
type reader struct {
	Options
	buffer   []byte
	parser   jsontree.Parser
	results  []*Result
	warnings []model.Warning

	subjects map[string]*Subject
	settings map[string]*model.Settings
	layouts  map[string][]string
	key      []byte
	names    []byte
	values   []float64
}

func newReader(options Options) *reader {
	return &reader{Options: options, subjects: map[string]*Subject{}, settings: map[string]*model.Settings{}, layouts: map[string][]string{}}
}

// Read returns the runs in one file's content, each in no build, and the warnings about it.
func Read(name string, raw []byte, options Options) ([]*Result, []model.Warning) {
	r := newReader(options)
	r.read(file{name: name, folder: &folder{}}, raw)
	assignNights(r.results)
	return r.results, r.warnings
}

func (r *reader) read(f file, raw []byte) {
	s := &source{reader: r, file: f}
	s.text, _ = textfile.Decode(raw)
	if bytes.IndexByte(s.text, '\n') < 0 && bytes.IndexByte(s.text, '\r') >= 0 {
		s.text = bytes.ReplaceAll(s.text, []byte("\r"), []byte("\n")) // as old Mac programs save
	}
	if startsLikeJSON(s.text) {
		s.json, s.jsonError = r.parser.Parse(s.text)
	}
	first := len(r.results)
	err := errOtherFormat
	for _, read := range formats {
		if err = read(s); !errors.Is(err, errOtherFormat) {
			break
		}
	}
	if errors.Is(err, errOtherFormat) {
		err = s.damage()
	}
	if err != nil {
		r.results = r.results[:first]
		r.skip(f, err)
	}
}

func (r *reader) skip(f file, cause error) {
	r.warnings = append(r.warnings, model.Warning{File: f.name, Message: "skipped: " + cause.Error(), Skipped: true})
}

func startsLikeJSON(text []byte) bool {
	text = bytes.TrimLeft(text, " \t\r\n")
	return len(text) > 0 && (text[0] == '{' || text[0] == '[')
}

// resultKeys betray a result in JSON that cannot be parsed.
var resultKeys = []string{`"model_id"`, `"completed"`, `"test_name"`, `"schema"`, `"metric"`, `"date"`}

func mentionsResultKey(text []byte) bool {
	return slices.ContainsFunc(resultKeys, func(key string) bool { return bytes.Contains(text, []byte(key)) })
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// expected reports whether the file's name, or the user's naming it, says that it is a result.
func (f file) expected() bool { return f.named || vllm.IsResultName(path.Base(f.name)) }

// damage explains a file that no format took but that looks like a result; nil for any other file.
func (s *source) damage() error {
	const remedy = "; fetch it again or remove it"
	blank := len(bytes.Trim(s.text, " \t\r\n\x00")) == 0
	switch {
	case blank && (s.expected() || hasExtension(s.name, ".json", ".jsonl", ".csv", ".tsv") || strings.Contains(path.Base(s.name), "bench")):
		return errors.New("the file is empty" + remedy)
	case s.jsonError != nil && (s.expected() || mentionsResultKey(s.text)):
		return fmt.Errorf("%w%s", s.jsonError, remedy)
	case !s.json.Exists() && hasExtension(s.name, ".json") && mentionsResultKey(s.text):
		return errors.New("it has other text before its JSON; remove that")
	case s.expected():
		return errors.New("it is in none of the result formats; see docs/formats.md")
	}
	return nil
}

// worthReading decides from its beginning whether to read the rest of a large file.
func worthReading(f file, head []byte) bool {
	if f.expected() {
		return true
	}
	text, _ := textfile.Decode(head)
	_, _, isTable := findHeader(text)
	return isTable || looksLikeGoBench(text) || startsLikeJSON(text) && (mentionsResultKey(text) || firstRecordIsResult(text))
}

// add records a run. Without a time of its own, it takes the date in its path, if there is one.
func (s *source) add(result *Result, at time.Time) {
	if at.IsZero() {
		at = s.pathDate()
	}
	result.File, result.folder = s.name, s.folder
	if result.dated = !at.IsZero(); result.dated {
		result.At = at.Unix()
	}
	s.results = append(s.results, result)
}

func (s *source) pathDate() time.Time {
	if date := dateIn(path.Base(s.name)); date != 0 {
		return date.Time()
	}
	if s.folder.date != 0 {
		return s.folder.date.Time()
	}
	return time.Time{}
}

// subject returns the one *Subject for key, making it on first sight.
func (r *reader) subject(key []byte, create func() *Subject) *Subject {
	subject := r.subjects[string(key)]
	if subject == nil {
		subject = create()
		r.subjects[string(key)] = subject
	}
	return subject
}

// startKey begins a cache key in the reader's scratch memory.
func (r *reader) startKey(kind string, parts ...[]byte) []byte {
	r.key = append(r.key[:0], kind...)
	for _, part := range parts {
		r.key = append(append(r.key, 0), part...)
	}
	return r.key
}

// addReading collects one metric for takeReadings.
func (r *reader) addReading(name []byte, value float64) {
	r.names, r.values = append(append(r.names, name...), 0), append(r.values, value)
}

// takeReadings gives a run the collected metrics. Runs with the same names share one list of them.
func (r *reader) takeReadings(run *model.Run) error {
	names, values := r.names, r.values
	r.names, r.values = names[:0], values[:0]
	layout, known := r.layouts[string(names)]
	if !known && len(values) > 0 {
		layout = strings.Split(string(names[:len(names)-1]), "\x00")
		if sorted := slices.Sorted(slices.Values(layout)); len(layout) != len(values) || len(slices.Compact(sorted)) != len(layout) {
			return errors.New("it gives a metric twice; remove one")
		}
		r.layouts[string(names)] = layout
	}
	run.Metrics, run.Values = layout, slices.Clone(values)
	return nil
}

// requestFailure says why a run's counts of requests disqualify it. A count that it lacks is NaN.
func requestFailure(asked, completed, failed float64) string {
	switch {
	case failed > 0:
		return fmt.Sprintf("%s of its requests failed", model.Spell(failed))
	case completed == 0:
		return "it crashed: no request completed"
	case completed < asked:
		return fmt.Sprintf("only %s of %s requests completed", model.Spell(completed), model.Spell(asked))
	case !(completed > 0):
		return "it does not say how many requests completed"
	}
	return ""
}

// parseTime reads a result's own time, which is nearly always the runner's stamp.
func (r *reader) parseTime(text string) (time.Time, bool) {
	if at, ok := vllm.ParseStamp(text); ok {
		return at, true
	}
	if text == "" {
		return time.Time{}, false
	}
	at, err := quantity.ParseTime(text, r.DateOrder)
	return at, err == nil
}
