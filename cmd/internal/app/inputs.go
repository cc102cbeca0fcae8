package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/cmd/internal/print/prbody"
	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/paths"
	"plumbline/data/textfile"
)

// inputs is everything that plumbline reads, and so must never write a report or a configuration over.
type inputs struct {
	files   []string // read whatever they are called
	folders []string // searched for baselines, results or reviews
}

func (in *inputs) addPaths(given config.Inputs) {
	named := slices.Concat(given.Baselines, given.Results)
	in.files = append(in.files, named...)
	in.folders = append(in.folders, named...)
}

func (in *inputs) addConfig(settings *config.Config) {
	in.files = append(in.files, settings.Path, settings.Report.Template)
	in.folders = append(in.folders, settings.Reviews)
	in.addPaths(config.Inputs{Baselines: settings.Baselines, Results: settings.Results})
	for _, mapping := range slices.Concat(settings.LayoutMappings, settings.SourceMappings) {
		for _, files := range mapping.FilePatterns {
			found, _ := files.Find(baseline.Disk{}, files.RootFrom(settings.Home())) // none is no fault here
			for _, file := range found {
				in.files = append(in.files, file.Location)
			}
		}
	}
	for _, m := range settings.Models {
		in.addPaths(config.Inputs{Results: m.Results})
	}
}

func (o *OpenReview) inputs() (inputs, error) {
	origin := o.folder.Origin
	in := inputs{files: []string{origin.Inputs.Config}, folders: []string{o.Dir()}}
	in.addPaths(o.project.Inputs)
	in.addPaths(origin.Inputs)
	in.addPaths(config.Inputs{Baselines: origin.Baselines})
	// A link in a baselines folder may lead to a file anywhere.
	if files, err := o.files(); err == nil {
		for _, document := range files.Documents {
			in.files = append(in.files, document.Path)
		}
	}
	settings, err := o.project.settings()
	if err == nil {
		in.addConfig(settings)
	}
	return in, err
}

// holds reports whether writing to path would replace an input, or put a file where it would be read as one.
func (in inputs) holds(path string) bool {
	target, err := os.Stat(path)
	if err != nil {
		return strings.EqualFold(filepath.Ext(path), ".json") && in.contain(filepath.Dir(path))
	}
	for _, file := range in.files {
		if info, err := os.Stat(file); err == nil && os.SameFile(info, target) {
			return true
		}
	}
	real, err := paths.Real(path)
	if err != nil || target.Size() == 0 || strings.EqualFold(filepath.Ext(real), ".md") || isReport(path) {
		return false
	}
	return in.contain(real) || in.contain(filepath.Dir(path))
}

func (in inputs) contain(path string) bool {
	real, err := paths.Real(path)
	return err == nil && slices.ContainsFunc(in.folders, func(folder string) bool {
		root, err := paths.Real(folder)
		return err == nil && paths.Contains(root, real)
	})
}

func isReport(path string) bool {
	content, err := textfile.Read(path)
	return err == nil && prbody.IsPage(content)
}
