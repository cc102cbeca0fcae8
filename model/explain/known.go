package explain

import (
	"fmt"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// KnownSubject names a known regression, as "11012, 16 series of BAGEL since Jun 4".
func KnownSubject(regression *incident.Known) string {
	what := regression.Series[0].Model + " " + regression.Series[0].Title
	if len(regression.Series) > 1 {
		what = words.Count(len(regression.Series), "series") + " of " + words.Some(regression.Models(), 3, ", ")
	}
	return fmt.Sprintf("%s, %s since %s", regression.ID, what, regression.Since().Short())
}

// KnownWords gives a known regression's reason, link and owner; "" for nil.
func KnownWords(regression *incident.Known) string {
	if regression == nil {
		return ""
	}
	text := words.Join(" ", regression.Reason, regression.Link)
	if regression.Owner != "" {
		text += " (" + regression.Owner + ")"
	}
	return text
}

// KnownRemark says that a row is a known regression, or has got worse than one; "" if neither is so.
func KnownRemark(list *incident.KnownList, row *model.Row) string {
	if regression := list.For(row); regression != nil {
		return "known: " + KnownWords(regression)
	}
	if regression := list.Outgrown(row); regression != nil {
		return "worse than when it was tracked: " + KnownWords(regression)
	}
	return ""
}
