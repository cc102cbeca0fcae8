package store

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"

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
		if outsideName.MatchString(stored) {
			if real, err := read(filepath.Join(dir, outputFolder, stored)); err == nil {
				stored = string(real)
			}
		}
		stored = filepath.FromSlash(stored)
		if filepath.IsAbs(stored) || outsideName.MatchString(stored) {
			return stored
		}
		return paths.RelativeTo(here, filepath.Join(base, stored))
	})
	return m, raw, nil
}

// outsideName matches what review.json has for a path outside the repository. The path itself is in the file of that
// name in the output folder, which git ignores.
var outsideName = regexp.MustCompile(`^` + paths.Outside + `_[0-9a-f]+$`)

// toEdit writes review.json, and the paths that it may not hold.
func (m manifest) toEdit(dir string) edit {
	files := map[string]string{}
	base := paths.RealDir(dir)
	m.Origin = m.mapPaths(func(path string) string {
		if outsideName.MatchString(path) { // someone else's
			return path
		}
		relative := filepath.ToSlash(paths.RelativeTo(base, paths.AsKept(path)))
		if m.Version < Version || !paths.LeavesRepository(dir, path) { // an older format has no other place for it
			return relative
		}
		digest := sha256.Sum256([]byte(relative))
		name := fmt.Sprintf("%s_%x", paths.Outside, digest[:3])
		files[outputFolder+"/"+name] = relative
		return name
	})
	files[manifestFile] = string(appendJSON(nil, m, jsontext.WithIndent("  "))) + "\n"
	return edit{Write: files}
}
