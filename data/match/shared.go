package match

import (
	"plumbline/data/baseline"
	"plumbline/model"
)

// leavesShared reports whether a case's file serves several tests, and warns if so.
// A number that is written there for one test would change the baseline of the others too.
func (p *planner) leavesShared(c *baseline.Case) bool {
	if !c.Document.Shared() || p.EverySeries {
		return false
	}
	warning := model.Warning{
		File: c.Document.Name,
		Message: "skipped: several tests refer to this file by $ref, so its numbers are not reviewed; " +
			"give each test a file of its own",
		Skipped: true,
	}
	p.archive.Warn(warning)
	return true
}
