package setup

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"plumbline/data/config"
	"plumbline/data/github"
	"plumbline/data/textfile"
	"plumbline/model"
)

var (
	aboutPerformance = regexp.MustCompile(`(?i)bench|perf`)
	// variable matches what only the running job knows, as ${{ matrix.gpu }} or $$GPU.
	variable = regexp.MustCompile(`\$\{\{.*?\}\}|\$+\{\w+\}|\$+\w+`)
)

// blank stands for the name of a repository or a pipeline, where nothing here shows it.
const blank = "OWNER/NAME"

// workflow is what matters of a file in .github/workflows.
type workflow struct {
	Name string    `yaml:"name"`
	On   yaml.Node `yaml:"on"`
	Jobs map[string]struct {
		Steps []struct {
			Uses string `yaml:"uses"`
			With struct {
				Name string `yaml:"name"`
			} `yaml:"with"`
		} `yaml:"steps"`
	} `yaml:"jobs"`
}

// findWorkflows proposes a [[fetch]] for each workflow that uploads benchmarks' results.
func findWorkflows(top string) []config.Fetch {
	var fetches []config.Fetch
	names, _ := fs.Glob(os.DirFS(top), ".github/workflows/*.y*ml") // the pattern is sound
	for _, name := range names {
		var w workflow
		if yaml.Unmarshal(readText(top, name), &w) != nil || !w.runsOnABranch() {
			continue
		}
		artifacts := w.artifacts()
		if slices.ContainsFunc(artifacts, aboutPerformance.MatchString) || !aboutPerformance.MatchString(name+w.Name) {
			artifacts = slices.DeleteFunc(artifacts, func(a string) bool { return !aboutPerformance.MatchString(a) })
		}
		if len(artifacts) > 0 {
			repository, _ := github.RepositoryOf(os.Getenv, top)
			found := config.Fetch{GitHub: cmp.Or(repository, blank), Workflow: path.Base(name), Artifacts: artifacts}
			fetches = append(fetches, found)
		}
	}
	return fetches
}

// runsOnABranch reads `on` as one event, a list of them, or a table of them.
func (w workflow) runsOnABranch() bool {
	isOwn := func(event *yaml.Node) bool { return slices.Contains(github.OwnEvents, event.Value) }
	return isOwn(&w.On) || slices.ContainsFunc(w.On.Content, isOwn)
}

func (w workflow) artifacts() []string {
	var names []string
	for _, job := range w.Jobs {
		for _, step := range job.Steps {
			if strings.HasPrefix(step.Uses, "actions/upload-artifact@") {
				names = append(names, cmp.Or(step.With.Name, "artifact"))
			}
		}
	}
	return asPatterns(names)
}

var (
	// uploadedResults matches a `buildkite-agent artifact upload`, or `artifact_paths` with its list.
	uploadedResults = regexp.MustCompile(`(?m)artifact upload.*|artifact_paths:.*(?:\n\s*- [^:\n]*$)*`)
	resultsPath     = regexp.MustCompile(`[\w$*{}./-]+\.(?:jsonl?|csv|txt)\b`)
	pipelineLink    = regexp.MustCompile(`https://buildkite\.com/([\w-]+/[\w-]+)`)
)

// findPipeline reads the files as text, since they are often templates. A badge in the README names the pipeline.
func findPipeline(top string) []config.Fetch {
	var uploads []string
	_ = fs.WalkDir(os.DirFS(top), ".buildkite", func(name string, _ fs.DirEntry, _ error) error {
		for _, upload := range uploadedResults.FindAllString(string(readText(top, name)), -1) {
			uploads = append(uploads, resultsPath.FindAllString(upload, -1)...)
		}
		return nil
	})
	uploads = slices.DeleteFunc(uploads, func(upload string) bool { return !aboutPerformance.MatchString(upload) })
	if len(uploads) == 0 {
		return nil
	}
	found := config.Fetch{Buildkite: blank, Artifacts: asPatterns(uploads)}
	if link := pipelineLink.FindSubmatch(readText(top, "README.md")); link != nil {
		found.Buildkite = string(link[1])
	}
	return []config.Fetch{found}
}

func asPatterns(names []string) []string {
	for i, name := range names {
		names[i] = strings.TrimPrefix(variable.ReplaceAllString(name, "*"), "./")
	}
	return model.SortedSet(names)
}

// readText is empty for anything but a text file.
func readText(top, name string) []byte {
	text, _ := textfile.ReadText(filepath.Join(top, name))
	return text
}

func isFilledIn(f config.Fetch) bool { return f.Buildkite+f.GitHub != blank && f.Check() == nil }
