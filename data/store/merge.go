package store

import (
	"cmp"
	"path"
	"slices"

	"plumbline/model"
	"plumbline/model/review"
)

// IsDecisions reports whether a path, with slashes, is that of a model's decisions in some review.
func IsDecisions(file string) bool {
	return path.Base(path.Dir(file)) == decisionsFolder && path.Ext(file) == ".json"
}

// IsFrozen reports whether a path, with slashes, is that of something that a refresh writes.
// Two versions of such a file are never merged, since their lines come from different runs.
func IsFrozen(file string) bool {
	folder := path.Base(path.Dir(file))
	return path.Base(file) == manifestFile || folder == evidenceFolder || folder == addableFolder
}

// decisionsVersion is one side's file of decisions. The zero one is a file that is not there.
type decisionsVersion struct {
	decisionsFile
	answers review.Answers
	titles  map[model.RowID]string
}

func readVersion(file string, raw []byte) (version decisionsVersion, err error) {
	if raw == nil {
		return version, nil
	}
	version.answers, err = decodeDecisions(file, raw)
	err = cmp.Or(err, decode(file, raw, &version.decisionsFile))
	version.titles = make(map[model.RowID]string, len(version.Rows))
	for _, row := range version.Rows {
		version.titles[row.ID] = row.Title
	}
	return version, err
}

// MergeDecisions merges two versions of a model's decisions, row by row. A nil one is a file that is not there.
func MergeDecisions(
	file string, baseRaw, myRaw, theirRaw []byte, choose func(review.Conflict) review.Side,
) ([]byte, error) {
	base, _ := readVersion(file, baseRaw) // one that both have mended is as good as none
	mine, myErr := readVersion(file, myRaw)
	theirs, theirErr := readVersion("their "+file, theirRaw)
	if err := cmp.Or(myErr, theirErr); err != nil {
		return nil, err
	}
	name := cmp.Or(theirs.Model, mine.Model)
	title := func(id model.RowID) string { return cmp.Or(theirs.titles[id], mine.titles[id]) }
	inModel := func(conflict review.Conflict) review.Side {
		conflict.About = name + ": " + conflict.About
		return choose(conflict)
	}
	answers := review.MergeAnswers(base.answers, mine.answers, theirs.answers, title, inModel)

	var lines [][]byte
	listed := map[model.RowID]bool{}
	for _, row := range slices.Concat(theirs.Rows, mine.Rows) {
		isGone := base.titles[row.ID] != "" && (mine.titles[row.ID] == "" || theirs.titles[row.ID] == "")
		if decision := answers.Decisions[row.ID]; !listed[row.ID] && (decision.Made() || !isGone) {
			lines = append(lines, encodeRow(row.ID, row.Title, decision))
		}
		listed[row.ID] = true
	}
	return encodeDecisions(name, answers, lines), nil
}
