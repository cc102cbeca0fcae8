package sides

import (
	"cmp"
	"path/filepath"

	"plumbline/data/baseline"
	"plumbline/data/baseline/mapped"
	"plumbline/data/config"
	"plumbline/data/git"
	"plumbline/data/paths"
)

// declare finds the side's files that a [[layout]] names. Its own configuration goes first; the reader's and the
// other side's then speak for the files that it leaves out, so that a new layout reads the old side too.
func (r Reader) declare(s, other *side) {
	taken := map[string]bool{}
	for _, settings := range []*config.Config{s.config, r.Config, other.config} {
		if settings == nil || len(settings.Layouts) == 0 {
			continue
		}
		s.hasLayouts = true
		owner := other
		if settings == s.config {
			owner = s
		}
		for _, file := range s.filesOf(settings, owner.homeOf(settings), other) {
			if real := cmp.Or(s.realPath(file.Location), file.Location); !taken[real] {
				taken[real] = true
				s.declared = append(s.declared, file)
			}
		}
	}
	if len(r.Baselines) > 0 {
		s.declared = baseline.Within(s.source, s.declared, s.roots...)
	}
}

// homeOf returns a configuration's folder from the top of the repository; "" if it is outside.
func (s *side) homeOf(settings *config.Config) string {
	if settings == s.config && s.tree != nil {
		return settings.Home()
	}
	home, _ := paths.Below(git.Top(), settings.Home())
	return home
}

// filesOf finds one configuration's files in the side. That a side lacks them is no error.
func (s *side) filesOf(settings *config.Config, home string, other *side) []baseline.DeclaredFile {
	below := func(folder string) []baseline.DeclaredFile {
		files, _ := mapped.Files(s.source, folder, settings.LayoutMappings)
		return files
	}
	switch {
	case s.top != "" && home == "":
		return nil
	case s.top != "":
		return below(filepath.Join(s.top, home))
	case !s.isFolder():
		return s.asOneFile(settings, below(settings.Home()), other)
	}
	// A folder is a copy of the configuration's or of the repository, a part of the project, or a copy of such a part.
	for _, files := range [][]baseline.DeclaredFile{
		below(s.name),
		below(filepath.Join(s.name, home)),
		below(settings.Home()),
		mapped.FilesBelow(s.source, s.name, settings.LayoutMappings),
	} {
		if own := baseline.Within(s.source, files, s.name); len(own) > 0 {
			return own
		}
	}
	return nil
}

func (s *side) isFolder() bool {
	_, isFolder, _ := s.source.Resolve(s.name)
	return isFolder
}

// asOneFile gives a side that is one file its layout in the project, or the other side's, or the one for its name.
func (s *side) asOneFile(settings *config.Config, files []baseline.DeclaredFile, other *side) []baseline.DeclaredFile {
	own := baseline.Within(s.source, files, s.name)
	if len(own) == 0 && other.top == "" && !other.isFolder() {
		own = baseline.Within(s.source, files, other.name)
	}
	file := baseline.DeclaredFile{Name: filepath.Base(s.name)}
	if len(own) > 0 {
		file = own[0]
	} else {
		file.Layout = mapped.ByName(file.Name, settings.LayoutMappings)
	}
	if file.Layout == nil {
		return nil
	}
	file.Location = s.name
	return []baseline.DeclaredFile{file}
}
