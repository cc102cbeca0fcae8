package app

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/cmd/internal/print/prbody"
	"plumbline/data/config"
	"plumbline/data/git"
	"plumbline/data/paths"
	"plumbline/data/safefile"
	"plumbline/data/textfile"
	"plumbline/model/review"
)

// Report returns the PR body's pages.
func (o *OpenReview) Report() ([]string, error) {
	current, base, err := o.reported()
	if err != nil {
		return nil, err
	}
	return prbody.Body(current, base)
}

// reported is what the PR body is made from. Its template is the project's as it is now, or else as it was frozen.
func (o *OpenReview) reported() (*review.Review, prbody.Base, error) {
	template, err := o.Config.Template()
	if err != nil {
		return nil, prbody.Base{}, err
	}
	current := *o.Review
	current.Template = cmp.Or(template, current.Template)
	current.Enforcement = o.Config.Gate.Enforcement()
	current.Dir = paths.Public(o.Dir())
	if _, inside := paths.Below(cmp.Or(git.Top(), o.Config.Home()), o.Dir()); !inside {
		current.Dir = filepath.Base(o.Dir()) // the rest is this machine's
	}
	current.ModelResults = modelResults(o.Config)
	// A failure is said in the body, where a reviewer sees it; `check` gives its cause.
	var outside []review.Outside
	files, err := o.files()
	if err == nil {
		outside, err = o.outside(files)
	}
	return &current, prbody.Base{Outside: outside, Unread: err != nil && !errors.Is(err, errNoHistory)}, nil
}

// modelResults names each model's own results as plumbline.toml does, without the folders of this machine.
func modelResults(settings *config.Config) map[string][]string {
	results := map[string][]string{}
	for _, m := range settings.Models {
		for _, location := range m.Results {
			name, inside := paths.Below(settings.Home(), location)
			if !inside {
				name = paths.Public(location)
			}
			results[m.Name] = append(results[m.Name], filepath.ToSlash(name))
		}
	}
	return results
}

// WriteReport writes the PR body to path, and its continuations beside it.
// It returns the files that it made, which a device or a pipe is not.
func (o *OpenReview) WriteReport(path string) ([]string, error) {
	pages, err := o.Report()
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, writeToDevice(path, pages)
	}
	var files []safefile.File
	var names []string
	for page, text := range pages {
		name := prbody.PartName(path, page)
		if o.isInput(name) {
			return nil, fmt.Errorf("nothing was written: %s is among the files that plumbline reads; "+
				"give --output another file, such as body.md", name)
		}
		names = append(names, name)
		if target, err := paths.Real(name); err == nil && page == 0 {
			name = target
		}
		files = append(files, safefile.File{Path: name, Content: []byte(text)})
	}
	if err := safefile.Write(files...); err != nil {
		return nil, err
	}
	removeLaterParts(path, len(pages))
	return names, nil
}

// isInput reports whether writing to path would replace something that plumbline reads, or put a file where it would
// be read. Markdown and earlier reports are read only where they are named, not where they lie in a folder that is.
func (o *OpenReview) isInput(path string) bool {
	target := paths.RealDir(path)
	content, err := textfile.Read(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	extension := strings.ToLower(filepath.Ext(target))
	hasNoData := err == nil && (len(content) == 0 || prbody.IsPage(content))
	isPassedOver := extension == ".md" || isNew && extension != ".json" || hasNoData
	settings, origin := o.Config, o.folder.Origin
	inputs := slices.Concat(
		[]string{settings.Path, settings.Report.Template, settings.Reviews, origin.Inputs.Config, o.Dir()},
		o.Inputs.Baselines, origin.Baselines, settings.Baselines, settings.Roots(settings.LayoutMappings),
		o.Inputs.Results, origin.Inputs.Results, settings.ResultPaths(),
	)
	for _, m := range settings.Models {
		inputs = append(inputs, m.Results...)
	}
	files, _ := o.files() // a link among the baselines may lead to a file anywhere
	for _, document := range files.Documents {
		inputs = append(inputs, document.Path)
	}
	return slices.ContainsFunc(inputs, func(input string) bool {
		root := paths.RealDir(input)
		if isPassedOver {
			return input != "" && samePath(root, target)
		}
		return input != "" && (paths.Contains(root, target) || paths.Contains(root, paths.AsKept(path)))
	})
}

// writeToDevice writes to a device or a pipe, which must never be replaced.
func writeToDevice(path string, pages []string) error {
	if len(pages) > 1 {
		return fmt.Errorf("the body has %d parts, and %s is not a file to put them beside; give --output a file",
			len(pages), path)
	}
	if err := os.WriteFile(path, []byte(pages[0]), 0o666); err != nil {
		return fmt.Errorf("cannot write %s: %w; give --output a file", path, textfile.Cause(err))
	}
	return nil
}

// removeLaterParts deletes the continuations that a longer body left behind.
func removeLaterParts(path string, pages int) {
	for page := pages; ; page++ {
		name := prbody.PartName(path, page)
		old, err := os.ReadFile(name)
		if err != nil || !prbody.IsContinuation(old) || os.Remove(name) != nil {
			return
		}
	}
}
