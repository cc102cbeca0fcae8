// Package formats lists the formats that plumbline reads. No other package imports one.
package formats

import (
	"plumbline/data/results"
)

// Results lists the formats of result files. The first that recognises a file reads it,
// so a particular format goes before a general one.
func Results() []results.Format {
	return []results.Format{
		results.Results{},
		results.Matrix{},
		results.JSON{},
		results.GoBench{},
		results.Delimited{},
	}
}
