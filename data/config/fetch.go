package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Fetch is one [[fetch]] table: a pipeline on Buildkite, or a workflow on GitHub. It never names a host.
type Fetch struct {
	Buildkite string  `toml:"buildkite"`
	Message   string  `toml:"message"`
	GitHub    string  `toml:"github"`
	Workflow  string  `toml:"workflow"`
	Artifacts Strings `toml:"artifacts"`
	Hardware  string  `toml:"hardware"`
}

// Name says which builds it fetches, as "acme/engine nightly.yml".
func (f Fetch) Name() string { return strings.TrimSpace(f.Buildkite + f.GitHub + " " + f.Workflow) }

var twoNames = regexp.MustCompile(`^[\w-]+/\.*[\w-][\w.-]*$`)

func (c *Config) checkFetches() error {
	for i, f := range c.Fetches {
		err := f.Check()
		isSame := func(other Fetch) bool {
			return strings.EqualFold(other.Name(), f.Name()) && other.Message == f.Message
		}
		if err == nil && slices.ContainsFunc(c.Fetches[:i], isSame) {
			err = errors.New("an earlier one has the same builds; list all their artifacts there")
		}
		if err != nil {
			return fmt.Errorf("[[fetch]] number %d: %w", i+1, err)
		}
	}
	return nil
}

// Check refuses a table that is incomplete, or mixes the two services.
func (f Fetch) Check() error {
	switch {
	case (f.Buildkite == "") == (f.GitHub == ""):
		return errors.New(`it needs either buildkite = "ORGANIZATION/PIPELINE" or github = "OWNER/REPOSITORY"`)
	case !twoNames.MatchString(f.Buildkite + f.GitHub):
		return errors.New(`write two names with a slash between them, such as "acme/engine", and no host`)
	case f.GitHub != "" && (f.Workflow == "" || f.Message != ""):
		return errors.New(`github needs a workflow, such as workflow = "nightly.yml", and takes no message`)
	case f.Buildkite != "" && f.Workflow != "":
		return errors.New("buildkite takes no workflow; to choose builds, give a part of their message")
	case len(f.Artifacts) == 0:
		return errors.New(`it needs artifacts, such as artifacts = ["**/*.json"] or ["perf-*"]`)
	}
	for _, pattern := range f.Artifacts {
		if !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("the pattern %q is malformed; close its [ or {, or put \\ before it", pattern)
		}
	}
	return nil
}
