package app

import (
	"plumbline/data/git"
	"plumbline/data/paths"
	"plumbline/data/store"
	"plumbline/model/words"
)

// CheckShared makes sure that `git add` takes in the review, and warns where it cannot.
func (o *OpenReview) CheckShared() { checkShared(o.folder, o.project) }

func checkShared(folder *store.Store, p *Project) {
	rule := git.IgnoreRule(folder.SharedPaths())
	if rule == "" {
		return
	}
	if updated, err := folder.UpdateGitignore(); updated && err == nil {
		if git.IgnoreRule(folder.SharedPaths()) == "" {
			p.warnf("git was ignoring this review's files, by the rule %s. Its own .gitignore now takes them in; "+
				"run `git add %s` again", rule, words.ShellQuote(paths.Portable(folder.Dir)))
			return
		}
		rule = git.IgnoreRule(folder.SharedPaths())
	}
	p.warnf("git ignores the whole review in %s, by the rule %s, so a commit will not bring it to its owners; "+
		"remove that rule, or keep reviews elsewhere with `reviews` in plumbline.toml", folder.Dir, rule)
}
