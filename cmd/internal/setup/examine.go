package setup

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/formats"
	"plumbline/data/meaning"
	"plumbline/data/paths"
	"plumbline/data/textfile"
)

// examined is what one file turned out to be. Most files are nothing, and have neither a document nor a shape.
type examined struct {
	location string
	document *baseline.Document // if it holds baselines in a built-in layout
	shape    *shape             // if it seems to hold baselines, and needs a [[layout]]
	// wouldLoad means that naming its folder would read it as baselines.
	wouldLoad bool
}

var baselineName = regexp.MustCompile(
	`(?i)(^|[/._-])(baselines?|expected|targets?|goldens?|budgets?|goals|thresholds)[._-][^/]*$|(^|/)baselines/`)

// namedLikeBaselines is true of perf/targets.yaml, and of any file below a folder that is called baselines.
func namedLikeBaselines(name string) bool { return baselineName.MatchString(filepath.ToSlash(name)) }

// examine decides what a file is that no result format has read. The user may have named that very file.
func (d *draft) examine(location string, named bool) examined {
	found := examined{location: location}
	name := relativeTo(d.dir, location)
	likeBaselines := named || namedLikeBaselines(name)
	if !likeBaselines && !formats.Baselines().MayHold(filepath.Base(location)) {
		return found
	}
	raw, _ := textfile.Read(location) // what cannot be read cannot be parsed
	document, _ := formats.Baselines().Parse(filepath.Base(location), location, raw)
	found.wouldLoad = document != nil
	switch {
	case document != nil && (named || d.holdsOurBaselines(document)):
		found.document = document
	case likeBaselines:
		found.shape = shapeOf(name, raw)
	}
	return found
}

// holdsOurBaselines tells baselines from settings, since any JSON with numbers three deep has the plain layout.
// The results must name one of its models; without results, it must name a metric.
func (d *draft) holdsOurBaselines(document *baseline.Document) bool {
	switch {
	case document.Unmistakable() || filepath.Base(document.Path) == firstBaselines:
		return true
	case len(d.measuredModels) == 0:
		return document.HasMetric(meaning.IsMetric)
	}
	return slices.ContainsFunc(document.Cases, func(c *baseline.Case) bool { return d.measuredModels[c.ModelID] })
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
