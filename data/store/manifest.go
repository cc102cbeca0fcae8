package store

import (
	"fmt"
	"path/filepath"

	"github.com/go-json-experiment/json/jsontext"

	"plumbline/data/config"
	"plumbline/data/paths"
	"plumbline/model"
)

// Origin is where a review's evidence came from. Its paths are relative to the
// working directory in memory, and to the review's folder on disk.
type Origin struct {
	// Inputs are the flags that started it, with the configuration file that was found.
	Inputs config.Inputs `json:"inputs"`
	// Baselines are the baseline paths, whether flags or configuration gave them.
	Baselines []string `json:"baselines"`
}

type versioned struct {
	Version int `json:"plumbline_review"`
}

// manifest is review.json.
type manifest struct {
	Version int `json:"plumbline_review"`
	model.Header
	Origin
	// Models shows whether one's evidence has gone missing. Formats 1 and 2 have no such list.
	Models []string `json:"models,omitempty"`
}

func (o Origin) mapPaths(convert func(string) string) Origin {
	mapped := Origin{Inputs: o.Inputs.MapPaths(convert)}
	for _, path := range o.Baselines {
		mapped.Baselines = append(mapped.Baselines, convert(path))
	}
	return mapped
}

func readManifest(dir string) (*manifest, []byte, error) {
	path := filepath.Join(dir, manifestFile)
	raw, err := read(path)
	if err != nil {
		return nil, nil, err
	}
	var version versioned
	if err := decode(path, raw, &version); err != nil {
		return nil, nil, err
	}
	if version.Version > Version {
		return nil, nil, fmt.Errorf("%s: this review has format version %d, "+
			"and this plumbline reads up to version %d; upgrade to a newer plumbline", path, version.Version, Version)
	}
	m := &manifest{}
	if err := decode(path, raw, m); err != nil {
		return nil, nil, err
	}
	if m.Version < 1 {
		return nil, nil, damaged(path, fmt.Errorf("it has no format version"))
	}
	if err := m.Inputs.Check(); err != nil {
		return nil, nil, damaged(path, err)
	}
	here, base := paths.RealDir("."), paths.RealDir(dir)
	m.Origin = m.mapPaths(func(stored string) string {
		stored = filepath.FromSlash(stored)
		if filepath.IsAbs(stored) {
			return stored
		}
		return paths.RelativeTo(here, filepath.Join(base, stored))
	})
	return m, raw, nil
}

func (m manifest) encode(dir string) []byte {
	base := paths.RealDir(dir)
	m.Origin = m.mapPaths(func(path string) string {
		// The last element stays as it is: if it is a link, the link is what the project keeps.
		real := filepath.Join(paths.RealDir(filepath.Dir(path)), filepath.Base(path))
		return filepath.ToSlash(paths.RelativeTo(base, real))
	})
	return append(appendJSON(nil, m, jsontext.WithIndent("  ")), '\n')
}
