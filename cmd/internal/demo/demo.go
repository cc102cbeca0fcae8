// Package demo writes a synthetic project in vllm-omni's formats, the same every time.
package demo

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"plumbline/data/config"
)

// Owner is who the demo's user plays.
const Owner = "@demo/speech"

const firstLine = "# Synthetic data, made by `plumbline demo`.\n"

const commonSettings = `baselines = ["baselines"]
results = ["nightly"]

[git]
repo = "` + repositoryFolder + `"

[links]
build = "https://ci.example.com/builds/{build}"
`

// Wrote reports whether a configuration is the demo's.
func Wrote(configuration []byte) bool { return strings.HasPrefix(string(configuration), firstLine) }

// project collects the files, by path below its folder.
type project struct {
	random  *rand.Rand
	files   map[string]string
	commits map[int]string // by night
}

// Write fills a folder with baselines, twelve weeks of results, the repository that they measured,
// and a configuration.
func Write(dir string) error {
	p := &project{random: rand.New(rand.NewPCG(2026, 6)), files: map[string]string{}}
	p.files[".gitignore"] = "/" + repositoryFolder + "/\n/nightly/\n"
	p.commits = writeRepository(dir)
	for night, commit := range p.commits {
		p.files[fmt.Sprintf("nightly/%d/build.json", buildOf(night))] = fmt.Sprintf("{\"commit\": %q}\n", commit)
	}
	settings := firstLine + commonSettings
	for _, s := range scenarios {
		settings += fmt.Sprintf("\n[[model]]\nname = %q\nmatch = [%q]\nowners = [%q]\n", s.name, s.id, s.owner)
		settings += fmt.Sprintf("paths = [%q]\n", s.folder())
		p.addBaselines(s)
		for night := range nights {
			if s.runsOn(night) {
				p.addResults(s, night)
			}
		}
	}
	p.addPull()
	p.addBench()
	for path, content := range p.files {
		if err := writeFile(filepath.Join(dir, filepath.FromSlash(path)), content); err != nil {
			return err
		}
	}
	// The configuration goes last: it is what marks the demo as complete.
	return writeFile(filepath.Join(dir, config.FileName), settings)
}

func writeFile(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o666)
}
