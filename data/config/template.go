package config

import (
	"bytes"
	"fmt"
	"strings"

	"plumbline/data/textfile"
)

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
