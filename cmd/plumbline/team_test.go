package main

import (
	"os"
	"strings"
	"testing"

	"plumbline/data/github/githubtest"
)

// team is a bare repository, the stand-in for GitHub that has it, and the lead's clone.
type team struct {
	lead   *project
	bare   *project
	github *githubtest.Server
}

const teamBranch = "baselines"

// newTeam pushes a project, without its results, to main. The lead then makes the review's branch.
func newTeam(t *testing.T, lead *project) team {
	m := team{lead: lead, bare: lead.in("../remote.git"), github: githubtest.New(t)}
	m.github.Set(func() { m.github.Bare = m.bare.dir })
	lead.variables = m.github.Join(githubtest.Account{Login: "lead"})
	lead.write(".gitignore", "/results\n")
	lead.write("notes.txt", "one\n")
	lead.git("init", "-q", "--bare", m.bare.dir)
	lead.git("init", "-q")
	lead.commit("main")
	lead.git("remote", "add", "origin", m.bare.dir)
	lead.git("push", "-q", "origin", "main")
	lead.git("switch", "-qc", teamBranch, "--track", "origin/main")
	return m
}

// smallTeam has started the small project's review, in which chat is @ana's and draw is @bo's.
func smallTeam(t *testing.T) team {
	lead := smallProject(t)
	lead.write("plumbline.toml", lead.read("plumbline.toml")+"[[model]]\nname = 'draw'\nowners = ['@bo']\n")
	m := newTeam(t, lead)
	lead.ok("start")
	return m
}

// clone gives somebody a token, and a clone with a branch of the review's name.
func (m team) clone(login string) *project {
	m.lead.git("clone", "-q", "-c", "user.name="+login, m.bare.dir, "../"+login)
	clone := m.lead.in("../" + login)
	clone.variables = m.github.Join(githubtest.Account{Login: login})
	clone.git("switch", "-qc", teamBranch)
	return clone
}

func (m team) pull() githubtest.Issue {
	m.lead.Helper()
	issues := m.github.Issues()
	equal(m.lead, "the number of pull requests", len(issues), 1)
	return issues[0]
}

// sent counts the requests that have changed something on GitHub.
func (m team) sent() int { return len(m.github.Requests("^(POST|PATCH|DELETE)")) }

func (m team) pushed(file string) string { return m.bare.git("show", teamBranch+":"+file) }

func (m team) tip() string { return strings.TrimSpace(m.bare.git("rev-parse", teamBranch)) }

func (p *project) hook(name, script string) {
	p.write(".git/hooks/"+name, "#!/bin/sh\nunset $(git rev-parse --local-env-vars)\n"+script+"\n")
	p.must(os.Chmod(p.path(".git/hooks/"+name), 0o777))
}

// raceWith makes another clone run a command just before this one's next push, and so win the race.
func (p *project) raceWith(other *project, command string) {
	p.hook("pre-push", `rm "$0"; cd '`+other.dir+`' && plumbline `+command+" >/dev/null")
}
