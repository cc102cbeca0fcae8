package sides

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/git"
	"plumbline/data/paths"
)

// side is one of the two things that an audit compares.
type side struct {
	baseline.Found
	name   string
	source baseline.Source
	tree   *git.Tree // nil on disk
	// top is where the repository begins in the source; "" for a folder or file that stands for itself.
	top string
	// config is the side's own configuration; nil if the reader's must stand for it.
	config *config.Config
	// roots are the baselines' paths in the source; none if nobody names any.
	roots []string
	// declared are the files that a [[layout]] names, if any configuration has one.
	declared   []baseline.DeclaredFile
	hasLayouts bool
}

func (s *side) close() {
	if s.tree != nil {
		s.tree.Close()
	}
}

func (s *side) revision() string {
	if s.tree == nil {
		return ""
	}
	return s.name
}

// present also keeps what is there and cannot be read.
func (s *side) present(locations []string) []string {
	return slices.DeleteFunc(slices.Clone(locations), func(location string) bool {
		_, _, err := s.source.Resolve(location)
		return errors.Is(err, fs.ErrNotExist)
	})
}

// readConfig reads the side's own configuration, if it has one there that this release can read.
func (s *side) readConfig(location string) {
	if raw, err := s.source.Read(location); err == nil {
		s.config, _ = config.Parse(location, raw)
	}
}

// revisionSide finds the baselines where the flags say, or else where the revision's own configuration does.
func (r Reader) revisionSide(revision string) (*side, error) {
	tree, err := git.OpenTree(revision)
	if err != nil {
		return nil, err
	}
	s := &side{name: revision, source: tree, tree: tree, top: "."}
	top := git.Top()
	s.config = &config.Config{}
	if places := s.present(r.configPlaces(top)); len(places) > 0 {
		s.readConfig(places[0])
	}
	if len(r.Baselines) == 0 && s.config != nil {
		own := s.config.Baselines
		if len(s.present(own)) > 0 && !slices.ContainsFunc(own, filepath.IsAbs) {
			s.roots = own
			return s, nil
		}
	}
	for _, location := range r.BaselinePaths(r.Config) {
		root, inside := paths.Below(top, location)
		if !inside {
			s.close()
			const outside = "%s is outside the git work tree, so no revision has it; check --baselines"
			return nil, fmt.Errorf(outside, location)
		}
		s.roots = append(s.roots, root)
	}
	return s, nil
}

// configPlaces lists where a revision may keep its configuration: where --config says, or from here upward.
func (r Reader) configPlaces(top string) []string {
	if r.Inputs.Config != "" {
		if location, inside := paths.Below(top, r.Inputs.Config); inside {
			return []string{location}
		}
		return nil
	}
	folder, _ := paths.Below(top, ".")
	places := []string{filepath.Join(folder, config.FileName)}
	for filepath.Dir(folder) != folder {
		folder = filepath.Dir(folder)
		places = append(places, filepath.Join(folder, config.FileName))
	}
	return places
}

// meansWorkTree reports whether a folder that is compared with a revision is the working directory, or above it.
func meansWorkTree(name string) bool {
	folder, folderErr := paths.Real(name)
	here, hereErr := paths.Real(".")
	return folderErr == nil && hereErr == nil && paths.Contains(folder, here) && paths.Contains(git.Top(), folder)
}

// folderSide treats a folder as a checkout if it has the baselines' paths, and otherwise as the baselines themselves.
func (r Reader) folderSide(folder string) *side {
	s := &side{name: folder, source: baseline.Disk{}}
	if len(r.Baselines) == 0 && r.Inputs.Config == "" {
		s.readConfig(filepath.Join(folder, config.FileName))
	}
	if s.config != nil {
		elsewhere := func(location string) bool { return !paths.Contains(folder, location) }
		s.roots = slices.DeleteFunc(s.present(s.config.Baselines), elsewhere)
	}
	if len(s.roots) == 0 {
		s.roots = r.baselinesBelow(folder)
	}
	return s
}

func (r Reader) baselinesBelow(folder string) []string {
	var below []string
	for _, location := range r.BaselinePaths(r.Config) {
		if !filepath.IsLocal(location) {
			location, _ = paths.Below(r.Config.Home(), location)
		}
		if location != "" && paths.Exists(filepath.Join(folder, location)) {
			below = append(below, filepath.Join(folder, location))
		}
	}
	if len(below) == 0 {
		return []string{folder}
	}
	return below
}

// load reads the side's baselines; if none are named, it searches the whole repository.
func (s *side) load() (err error) {
	roots, trust := s.present(s.roots), baseline.Named
	switch {
	case len(s.roots) == 0 && !s.hasLayouts:
		roots = []string{s.top}
		trust = baseline.Searched
	case len(s.declared) > 0 && slices.Equal(s.roots, []string{s.name}):
		trust = baseline.Searched // the folder may be a whole checkout, of which nothing names the other files
	}
	s.Found, err = formats.Baselines().LoadFrom(s.source, roots, trust, s.declared...)
	return err
}

// fromTop spells one of the side's locations as the other side would know it.
func (s *side) fromTop(location string) string {
	if s.tree == nil {
		top := s.top
		if top == "" {
			top = s.name
		}
		if relative, inside := paths.Below(top, location); inside {
			location = relative
		}
	}
	return filepath.ToSlash(location)
}
