package config

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"plumbline/data/paths"
	"plumbline/data/textfile"
)

// DefaultReviews is the folder of reviews, unless the configuration names another.
const DefaultReviews = ".plumbline"

// Load reads the named file or, given "", the nearest one at or above the working
// directory. Without any, it returns the defaults.
func Load(named string) (*Config, error) {
	location := cmp.Or(named, findUpward())
	if location == "" {
		return &Config{Reviews: DefaultReviews, Results: recordedIn(".")}, nil
	}
	raw, err := textfile.Read(location)
	if err != nil {
		return nil, fmt.Errorf("cannot read the configuration %s: %w; check --config", location, textfile.Cause(err))
	}
	c, err := Parse(location, raw)
	if err == nil && len(c.ResultPaths()) == 0 {
		c.Results = recordedIn(c.Home())
	}
	return c, err
}

// recordedIn returns the folder that `record` fills where no results are named, if it has been used.
func recordedIn(home string) []string {
	if builds, _ := fs.Glob(os.DirFS(home), "results/*/*/build.json"); len(builds) == 0 {
		return nil
	}
	return []string{filepath.Join(home, "results")}
}

// findUpward returns a relative path, so that messages and commands stay short.
func findUpward() string {
	here, err := paths.Real(".")
	if err != nil {
		return ""
	}
	for relative := ""; ; relative = filepath.Join(relative, "..") {
		candidate := filepath.Join(relative, FileName)
		if _, err := os.Stat(candidate); err == nil {
			return candidate
		}
		if filepath.Dir(here) == here {
			return ""
		}
		here = filepath.Dir(here)
	}
}

// Limits on the file. Its brackets are counted because the TOML parser recurses on them.
const (
	maxSize  = 1 << 20
	maxDepth = 100
)

// Parse reads the content of the configuration file at location.
func Parse(location string, raw []byte) (*Config, error) {
	text, err := textfile.Decode(raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	if len(text) > maxSize || bytes.Contains(text, bytes.Repeat([]byte("["), maxDepth)) {
		const tooLarge = "%s: a configuration is limited to 1 MiB and %d levels; is this the right file?"
		return nil, fmt.Errorf(tooLarge, location, maxDepth)
	}
	if line := textfile.ConflictLine(text); line > 0 {
		return nil, fmt.Errorf("%s:%d: git conflict markers; resolve the conflict", location, line)
	}
	c := &Config{Path: location}
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(c); err != nil {
		return nil, explain(location, err)
	}
	if err := c.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	c.resolvePaths()
	return c, nil
}

func (c *Config) resolvePaths() {
	resolve := func(location string) string {
		location = filepath.FromSlash(strings.ReplaceAll(location, `\`, "/"))
		if location == "" || filepath.IsAbs(location) {
			return location
		}
		return filepath.Join(c.Home(), location)
	}
	lists := []Strings{c.Baselines, c.Results}
	for _, m := range c.Models {
		lists = append(lists, m.Results)
	}
	for _, list := range lists {
		for i := range list {
			list[i] = resolve(list[i])
		}
	}
	c.Reviews = resolve(cmp.Or(c.Reviews, DefaultReviews))
	c.Git.Repo = resolve(c.Git.Repo)
	c.Report.Template = resolve(c.Report.Template)
}

// Placeholder marks where the report goes in a project's template.
const Placeholder = "{report}"

// Template returns the project's own text for the PR body, or "".
func (c *Config) Template() (string, error) {
	location := c.Report.Template
	if location == "" {
		return "", nil
	}
	text, err := textfile.ReadText(location)
	if err != nil {
		const unreadable = "cannot read the template %s: %w; check [report] template in %s"
		return "", fmt.Errorf(unreadable, location, err, c.Path)
	}
	if !bytes.Contains(text, []byte(Placeholder)) {
		return "", fmt.Errorf("the template %s has no %s; put that where the report should go", location, Placeholder)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n"), nil
}
