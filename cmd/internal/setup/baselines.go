package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/formats"
	"plumbline/data/meaning"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/data/textfile"
)

// findBaselines examines what the flags name, or else everything below the project's folder.
func (d *draft) findBaselines() (err error) {
	named := d.inputs.Baselines
	roots := named
	if len(named) == 0 {
		roots = []string{d.dir}
	}
	d.inputs.Baselines = nil
	for _, root := range roots {
		if len(named) == 1 && !paths.Exists(root) {
			continue // it is where the first baselines go
		}
		candidates, err := d.examineAll(root)
		if err != nil {
			return err
		}
		for _, found := range candidates {
			if found.shape != nil {
				d.shapes = append(d.shapes, found.shape)
			}
			if found.shape != nil || found.document != nil {
				delete(d.unreadable, found.location)
			}
		}
		d.inputs.Baselines = append(d.inputs.Baselines, pathsFor(root, candidates, len(named) > 0)...)
	}
	if len(d.inputs.Baselines) == 0 {
		return nil
	}
	d.documents, err = formats.Baselines().Load(d.inputs.Baselines)
	for _, loaded := range d.documents { // a file that another refers to needs no layout of its own
		d.shapes = slices.DeleteFunc(d.shapes, func(s *shape) bool { return s.file == relativeTo(d.dir, loaded.Path) })
	}
	return err
}

func (d *draft) examineAll(root string) ([]examined, error) {
	if isFolder(root) {
		return d.examineFolder(root), nil
	}
	if file := d.results[filepath.Clean(root)]; file != nil {
		return nil, fmt.Errorf("%s holds results (%s), not baselines; give it with --results", root, file.format)
	}
	found := d.examine(filepath.Clean(root), true)
	if found.document == nil && found.shape == nil {
		_, err := formats.Baselines().Load([]string{root}) // which gives the cause
		return nil, err
	}
	return []examined{found}, nil
}

func (d *draft) examineFolder(folder string) (all []examined) {
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed holds nothing that we could use
	for _, entry := range entries {
		switch name, location := entry.Name(), filepath.Join(folder, entry.Name()); {
		case paths.Ignored(name), name == results.BuildFileName:
		case entry.IsDir():
			all = append(all, d.examineFolder(location)...)
		case d.results[location] != nil:
			all = append(all, examined{location: location, wouldLoad: formats.Baselines().MayHold(name)})
		case formats.Baselines().AnySyntaxOf(name) != nil:
			all = append(all, d.examine(location, false))
		}
	}
	return all
}

// pathsFor names a root's baseline files. It names a folder instead, so that new files are picked up, where the user
// did or the layout is unmistakable, and nothing else in it would be read.
func pathsFor(root string, candidates []examined, named bool) []string {
	isSafe := func(folder string) bool {
		return !slices.ContainsFunc(candidates, func(f examined) bool {
			return f.wouldLoad && f.document == nil && paths.Contains(folder, f.location)
		})
	}
	found := map[string]bool{}
	for _, f := range candidates {
		switch folder := filepath.Dir(f.location); {
		case f.document == nil:
		case named && isSafe(root):
			return []string{root}
		case f.document.Unmistakable() && folder != filepath.Clean(root) && isSafe(folder):
			found[folder] = true
		default:
			found[f.location] = true
		}
	}
	return outermost(found)
}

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
