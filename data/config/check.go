package config

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/quantity"
)

// Check refuses unknown values.
func (r Reading) Check() error {
	if !slices.Contains([]quantity.DateOrder{"", quantity.DayFirst, quantity.MonthFirst}, r.DateOrder) {
		return fmt.Errorf(`date_order is %q; it must be "dmy" or "mdy"`, r.DateOrder)
	}
	if !slices.Contains([]string{"", ".", ","}, r.Decimal) {
		return fmt.Errorf(`decimal is %q; it must be "." or ","`, r.Decimal)
	}
	return cmp.Or(within("max_failed_pct", r.MaxFailedPct, 0, 100), r.IgnoreColumns.check())
}

func (c *Config) check() error {
	if err := cmp.Or(c.Rule.Check(), c.Read.Check(), c.checkAliases(), c.checkFetches()); err != nil {
		return err
	}
	for _, link := range []string{c.Links.Build, c.Links.Commit} {
		if link != "" && !model.IsWebLink(strings.NewReplacer("{build}", "1", "{commit}", "1").Replace(link)) {
			return fmt.Errorf("the link %q must start with https:// or http://", link)
		}
	}
	for i, m := range c.Metrics {
		if err := m.check(); err != nil {
			return fmt.Errorf("[[metric]] number %d: %w", i+1, err)
		}
	}
	for i, m := range c.Models {
		if m.Name == "" || c.Rank(m.Name) != i {
			return fmt.Errorf("[[model]] number %d needs a name of its own", i+1)
		}
		if err := cmp.Or(m.Rule.Check(), m.Match.check()); err != nil {
			return fmt.Errorf("model %s: %w", m.Name, err)
		}
	}
	return c.compileMappings()
}

func (m Metric) check() error {
	_, knownUnit := quantity.ReadUnit(m.Unit)
	switch {
	case len(m.Match) == 0:
		return errors.New(`it needs match, such as match = "wer*"`)
	case m.Better != "" && m.Better != model.Higher && m.Better != model.Lower:
		return fmt.Errorf(`better is %q; it must be "higher" or "lower"`, m.Better)
	case m.Unit != "" && !knownUnit:
		return fmt.Errorf(`unit is %q; it must be one of time, size or rate, such as "ms", "MiB" or "req/s"`, m.Unit)
	}
	return cmp.Or(m.Rule.Check(), m.Match.check())
}

func (s Strings) check() error {
	for _, pattern := range s {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("the pattern %q is malformed; close its [, or put \\ before it", pattern)
		}
	}
	return nil
}
