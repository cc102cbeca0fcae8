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
	if c.Report.Template == "" {
		return "", nil
	}
	raw, err := textfile.Read(c.Report.Template)
	if err != nil {
		return "", fmt.Errorf("cannot read the template %s: %w; check [report] template in %s", c.Report.Template, textfile.Cause(err), c.Path)
	}
	text, _ := textfile.Decode(raw)
	if !bytes.Contains(text, []byte(Placeholder)) {
		return "", fmt.Errorf("the template %s has no %s; put that where the report should go", c.Report.Template, Placeholder)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n"), nil
}
