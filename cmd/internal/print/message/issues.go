package message

import (
	"cmp"
	"fmt"

	"plumbline/cmd/internal/app"
)

// Posted says what was done to an incident's issue.
func Posted(post app.Post) string {
	verb := tense(post.DryRun).of
	switch post.Act {
	case app.Filed:
		filed := fmt.Sprintf("%s incident %s in %s", verb("Filed", "file"), post.Incident, post.Repository)
		return filed + ": " + cmp.Or(post.URL, post.Title)
	case app.FoundFiled:
		return fmt.Sprintf("Incident %s has its issue already: %s", post.Incident, post.URL)
	case app.ToldWorse:
		return fmt.Sprintf("%s that incident %s has got worse: %s", verb("Said", "say"), post.Incident, post.URL)
	case app.ToldCommit:
		return fmt.Sprintf("%s the commit of incident %s: %s", verb("Named", "name"), post.Incident, post.URL)
	case app.Closed:
		const closed = "%s the issue of incident %s, which has recovered: %s"
		return fmt.Sprintf(closed, verb("Closed", "close"), post.Incident, post.URL)
	}
	return fmt.Sprintf("%s that incident %s has recovered: %s", verb("Said", "say"), post.Incident, post.URL)
}
