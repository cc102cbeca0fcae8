package setup

import (
	"bytes"
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"plumbline/cmd/internal/setup/propose"
	"plumbline/data/baseline"
	"plumbline/data/formats"
	"plumbline/data/paths"
	"plumbline/data/textfile"
	"plumbline/model/quantity"
)

// reason is why a file is passed over.
type reason string

// The reasons, as they complete "Passed over 3 files …".
const (
	fitsByChance  reason = "with the plain shape, but no metric's name and no result"
	likeResults   reason = "like results, in no known format (a [[source]] reads any JSON; see docs/layouts.md)"
	noLayoutFound reason = "like baselines, for which no [[layout]] was found"
	tooLarge      reason = "too large to guess a [[layout]] for"
	malformed     reason = "that could not be parsed"
	noMetrics     reason = "with few metrics or none"
	toolSettings  reason = "of settings for other tools"
)

var reasons = []reason{fitsByChance, likeResults, noLayoutFound, tooLarge, malformed, noMetrics, toolSettings}

// finding is what one file turned out to be. It has a document, a proposal or a reason, unless it is not worth a word.
type finding struct {
	location string
	document *baseline.Document
	proposal *proposal
	reason   reason
	// wouldLoad means that naming its folder would read it as baselines.
	wouldLoad bool
}

var toolFile = regexp.MustCompile(`(?i)(^|[._-])lock\.\w+$|^(package|composer|deno|bower|renovate|manifest|cargo|` +
	`pyproject|poetry|ruff|rustfmt|netlify|mkdocs|codecov|chart|pubspec|environment|action|plumbline|npm-shrinkwrap|` +
	`buildspec|cloudbuild|appveyor|cmakepresets|compile_commands)\.\w+$|` +
	`^([tj]sconfig|(docker-)?compose|(azure|bitbucket)-pipelines|openapi|swagger)[.-]|\.schema\.json$`)

// toolKeys stand at the top of CI workflows, manifests and schemas.
var toolKeys = []string{"jobs", "steps", "stages", "pipelines", "services", "apiVersion", "dependencies", "openapi"}

// runKeys say when or where something ran, which a result does and a baseline does not.
var runKeys = []string{"timestamp", "start_time", "end_time", "started_at", "finished_at", "run_id", "datetime"}

// largestGuessed is the size of the largest file whose layout is guessed.
const largestGuessed = 1 << 20

// examine decides what a file is, which no result format has read. The user may have named that very file.
func (d *draft) examine(location string, named bool) finding {
	found := finding{location: location}
	name := relativeTo(d.dir, location)
	isJSON := formats.Baselines().MayHold(filepath.Base(location))
	if info, err := os.Stat(location); err == nil && info.Size() > largestGuessed && !isJSON {
		found.reason = tooLarge
		return found
	}
	raw, _ := textfile.Read(location) // what cannot be read cannot be parsed
	var document *baseline.Document
	if isJSON || named {
		document, _ = formats.Baselines().Parse(filepath.Base(location), location, raw)
		found.wouldLoad = document != nil
	}
	switch {
	case document != nil && (named || document.Unmistakable() || d.hasResults(document)):
		found.document = document
	case toolFile.MatchString(path.Base(name)) && !named:
		found.reason = toolSettings
	default:
		found.proposal, found.reason = d.guess(location, raw, named)
		if document != nil {
			found.weighPlain(document, propose.NamedLikeBaselines(name))
		}
	}
	return found
}

func (d *draft) hasResults(document *baseline.Document) bool {
	_, joined := d.known.Count(document)
	return joined > 0
}

// weighPlain decides between the plain layout, which no result confirms, and what was guessed.
func (f *finding) weighPlain(document *baseline.Document, namedLikeBaselines bool) {
	misplacesHardware := func(c *baseline.Case) bool {
		return propose.LooksLikeHardware(c.ModelID) || propose.LooksLikeHardware(c.Key)
	}
	otherwise := slices.DeleteFunc(slices.Clone(document.Cases), misplacesHardware)
	hasMetric := document.HasMetric(propose.ReadsLikeMetric)
	switch {
	case f.proposal != nil && (f.proposal.confirmed || 2*len(otherwise) < len(document.Cases)):
	case f.reason == toolSettings || f.reason == likeResults:
	case hasMetric || namedLikeBaselines:
		*f = finding{location: f.location, document: document}
	case f.proposal == nil && len(document.Cases) > 0:
		f.reason = fitsByChance
	}
}

// guess proposes a layout for a file, or says why it has none.
func (d *draft) guess(location string, raw []byte, named bool) (*proposal, reason) {
	name := relativeTo(d.dir, location)
	likeBaselines := named || propose.NamedLikeBaselines(name)
	switch {
	case len(raw) > largestGuessed:
		return nil, tooLarge
	case !likeBaselines && !d.mentionsMetric(raw):
		return nil, noMetrics
	}
	root, err := parse(location, raw)
	if err != nil {
		return nil, malformed
	}
	hasKey := func(key string) bool { return root.At(key).Kind != baseline.Absent }
	if !likeBaselines && slices.ContainsFunc(toolKeys, hasKey) {
		return nil, toolSettings
	}
	const runKeyDepth = 4
	if !likeBaselines && (hasRunKey(&root, runKeyDepth) || datedPath.MatchString(name)) {
		return nil, likeResults
	}
	suggestions := propose.Layouts(name, &root, d.known, likeBaselines)
	switch {
	case len(suggestions) == 0 && likeBaselines:
		return nil, noLayoutFound
	case len(suggestions) == 0:
		return nil, noMetrics
	}
	if best := d.bestOf(suggestions, likeBaselines); best != nil {
		best.confirmed = best.confirmed && (likeBaselines || !d.undatedTables[location]) // it may as well be a run
		return best, ""
	}
	return nil, noLayoutFound
}

// mentionsMetric saves parsing the many files in which no word could be part of a metric's name.
func (d *draft) mentionsMetric(raw []byte) bool {
	text, _ := textfile.Decode(raw)
	isSeparator := func(r rune) bool { return strings.ContainsRune("\"':=,;|{}[]\t\r\n", r) }
	const longestKey = 60
	for field := range bytes.FieldsFuncSeq(text, isSeparator) {
		key := string(bytes.Trim(field, " -"))
		if key == "" || len(key) > longestKey || key[0] >= '0' && key[0] <= '9' {
			continue
		}
		if _, seen := d.otherWords.Load(key); seen {
			continue
		}
		if d.known.IsMetric(key) {
			return true
		}
		d.otherWords.Store(key, nil)
	}
	return false
}

// datedPath matches the path of a file that is named for a day, or lies in a folder for one build.
var datedPath = regexp.MustCompile(`20\d\d-?[01]\d-?[0-3]\d|(^|/)\d{3,}/`)

func hasRunKey(node *baseline.Node, depth int) bool {
	return depth > 0 && slices.ContainsFunc(node.Children, func(child baseline.Node) bool {
		isRunKey := slices.Contains(runKeys, strings.Join(quantity.Words(child.Key), "_"))
		return isRunKey && len(child.Children) == 0 || hasRunKey(&child, depth-1)
	})
}

// syntaxOf returns the syntax of a file that could hold baselines; nil for any other.
func syntaxOf(location string) baseline.Syntax {
	known := formats.Baselines()
	for _, syntax := range slices.Concat(known.Syntaxes, known.LayoutSyntaxes) {
		if slices.Contains(syntax.Extensions(), strings.ToLower(filepath.Ext(location))) {
			return syntax
		}
	}
	return nil
}

func parse(location string, raw []byte) (baseline.Node, error) {
	syntax := syntaxOf(location)
	if syntax == nil {
		return baseline.Node{}, errors.ErrUnsupported
	}
	text, _ := textfile.Decode(raw)
	return syntax.Parse(text)
}

// dataFiles lists the files below a folder that have a known syntax.
func dataFiles(folder string) []string {
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed holds nothing that we could use
	var files []string
	for _, entry := range entries {
		switch location := filepath.Join(folder, entry.Name()); {
		case paths.Ignored(entry.Name()):
		case entry.IsDir():
			files = append(files, dataFiles(location)...)
		case syntaxOf(location) != nil:
			files = append(files, location)
		}
	}
	return files
}
