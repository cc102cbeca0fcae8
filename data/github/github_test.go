package github

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"plumbline/data/github/githubtest"
	"plumbline/data/web"
	"plumbline/data/web/webtest"
)

var (
	lead     = githubtest.Account{Login: "lead"}
	workflow = githubtest.Account{Login: "github-actions[bot]", Bot: true}
)

func connect(t *testing.T, server *githubtest.Server, account githubtest.Account, variables ...string) *Client {
	t.Helper()
	client, err := Connect(t.Context(), server.Environment(account, variables...), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func says(t *testing.T, got any, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("want %q in: %v", part, got)
		}
	}
}

func cloneWith(t *testing.T, remotes ...string) string {
	dir := t.TempDir()
	commands := [][]string{{"init", "-q", "-b", "topic"}}
	for remote := range slices.Chunk(remotes, 2) {
		commands = append(commands, []string{"remote", "add", remote[0], remote[1]})
	}
	for _, arguments := range commands {
		output, err := exec.Command("git", append([]string{"-C", dir}, arguments...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("%s%v", output, err)
		}
	}
	return dir
}

// Connect sends nothing, so these hosts are only named.
func TestTheRepositoryAndTheHostAreFound(t *testing.T) {
	for want, c := range map[string]struct {
		variable string
		remotes  []string
	}{
		"a/b at https://api.github.com/":     {"", []string{"origin", "git@github.com:a/b.git"}},
		"a/b.js at https://api.github.com/":  {"", []string{"origin", "ssh://git@ssh.github.com:443/a/b.js.git"}},
		"up/b at https://api.github.com/":    {"", []string{"origin", "/x", "upstream", "https://github.com/up/b/"}},
		"c/d at https://api.github.com/":     {"GITHUB_REPOSITORY=c/d", []string{"origin", "/x"}},
		"a/b at https://git.example/api/v3/": {"GH_HOST=git.example", []string{"origin", "https://git.example/a/b"}},
		"a/b at https://api.x.ghe.com/":      {"GH_HOST=x.ghe.com", []string{"origin", "x@x.ghe.com:a/b"}},
		"origin is on git.example, and the API is that of github.com; set GH_HOST": {
			"", []string{"origin", "https://me:secret@git.example/a/b"},
		},
		"origin is on this machine":       {"", []string{"origin", "../b.git"}},
		"no remote upstream or origin":    {"", nil},
		`"a/.." names no repository`:      {"GITHUB_REPOSITORY=a/..", nil},
		"GITHUB_API_URL does not give an": {"GITHUB_API_URL=git.example", nil},
	} {
		env := web.Environment{Getenv: webtest.Getenv("GITHUB_TOKEN=made-up", c.variable)}
		client, err := Connect(t.Context(), env, cloneWith(t, c.remotes...))
		got := fmt.Sprint(err)
		if err == nil {
			got = client.Repository() + " at " + client.api.BaseURL()
		}
		if !strings.Contains(got, want) || strings.Contains(got, "secret") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWithoutAVariableTheTokenIsGhs(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for gh is a shell script")
	}
	server, bin := githubtest.New(t), t.TempDir()
	t.Setenv("PATH", bin)
	env := server.Environment(lead)
	token := env.Getenv("GH_TOKEN")
	env.Getenv = webtest.Getenv("GITHUB_API_URL=" + server.URL)
	_, err := ConnectTo(t.Context(), env, githubtest.Repository)
	says(t, err, "there is no token for 127.0.0.1; set GH_TOKEN, or run `gh auth login`")

	script := "#!/bin/sh\n[ \"$*\" = 'auth token --hostname 127.0.0.1' ] && echo " + token + "\n"
	if err := os.WriteFile(filepath.Join(bin, "gh"), []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	client, err := ConnectTo(t.Context(), env, githubtest.Repository)
	if err != nil {
		t.Fatal(err)
	}
	branch, err := client.DefaultBranch(t.Context())
	says(t, fmt.Sprint(branch, err), "main<nil>")
}

func TestThePullRequestIsTheJobsOrTheBranchs(t *testing.T) {
	server := githubtest.New(t)
	dir := cloneWith(t, "origin", "http://127.0.0.1/fork/engine")
	event := filepath.Join(dir, "event.json")
	if err := os.WriteFile(event, []byte(`{"pull_request": {"number": 9}}`), 0o666); err != nil {
		t.Fatal(err)
	}
	current := func(variables ...string) string {
		return fmt.Sprint(connect(t, server, lead, variables...).CurrentPull(t.Context(), dir))
	}
	says(t, current("GITHUB_ACTIONS=true", "GITHUB_HEAD_REF=topic", "GITHUB_REF=refs/pull/7/merge"), "7 <nil>")
	says(t, current("BUILDKITE=true", "BUILDKITE_PULL_REQUEST=8"), "8 <nil>")
	says(t, current("GITHUB_ACTIONS=true", "GITHUB_HEAD_REF=topic", "GITHUB_EVENT_PATH="+event), "9 <nil>")
	server.Add(githubtest.Issue{Head: "acme:topic"})
	says(t, current(), "the branch topic has no open pull request")
	server.Add(githubtest.Issue{Head: "fork:topic"})
	server.Add(githubtest.Issue{Head: "fork:topic", Closed: true})
	says(t, current(), "2 <nil>")
}

func TestOneMarkedCommentIsKept(t *testing.T) {
	for _, account := range []githubtest.Account{workflow, lead, {Login: "guest", Outsider: true}} {
		server := githubtest.New(t)
		server.Set(func() { server.PageSize = 2 })
		server.Join(githubtest.Account{Login: "colleague"})
		others := []githubtest.Comment{
			{ID: 101, Author: "stranger", Body: marked("gate", "typed by hand")},
			{ID: 102, Author: "colleague", Body: "> " + marked("gate", "quoted")},
			{ID: 103, Author: "colleague", Body: marked("gate-gpu", "another job's")},
		}
		pull := server.Add(githubtest.Issue{Head: "acme:topic", Comments: slices.Clone(others)})
		client := connect(t, server, account)
		server.Fail("POST", 1, webtest.Drop)
		_, err := client.KeepComment(t.Context(), pull, "gate", "worse")
		says(t, err, "cannot comment on #1 in acme/engine", "run this again")
		for _, text := range []string{"worse", "pass", "pass"} {
			address, err := client.KeepComment(t.Context(), pull, "gate", text)
			says(t, fmt.Sprint(err, address), "<nil>https://github.example/acme/engine/pull/1#issuecomment-")
		}
		comments := server.Issues()[0].Comments
		if len(comments) != 4 || !slices.Equal(comments[:3], others) || comments[3].Body != marked("gate", "pass") {
			t.Errorf("%s left %v", account.Login, comments)
		}
		if sent := server.Requests("^(POST|PATCH)"); len(sent) != 2 {
			t.Errorf("%s sent %v", account.Login, sent)
		}
	}
}

func TestARefusalComesWithItsRemedy(t *testing.T) {
	server := githubtest.New(t)
	pull := server.Add(githubtest.Issue{Head: "acme:topic"})
	comment := func(account githubtest.Account, text string, variables ...string) error {
		_, err := connect(t, server, account, variables...).KeepComment(t.Context(), pull, "gate", text)
		return err
	}
	says(t, comment(lead, "", "GH_TOKEN=stale"), "401 (Bad credentials); the token is wrong or has expired")
	says(t, comment(lead, "", "GITHUB_REPOSITORY=acme/engin"), "in acme/engin: GitHub answered 404", "check the name")
	says(t, comment(lead, strings.Repeat("é", 65536)), "422 (Validation Failed: Body is too long")
	limited := githubtest.Account{Login: "bot", Bot: true, Lacks: []string{"write"}}
	says(t, comment(limited, ""), "403", "give the token the permission `pull-requests: write`")
	says(t, comment(limited, "", "GITHUB_EVENT_NAME=pull_request"), "from a fork gets a read-only token")
	server.Set(func() { server.IssuesOff = true })
	_, err := connect(t, server, lead).FileIssue(t.Context(), "m", "title", "text")
	says(t, err, "410 (Issues are disabled for this repo)", "the repository's settings")
}

func TestAPullRequestIsOpenedOnceAndItsReviewersAskedSingly(t *testing.T) {
	server := githubtest.New(t)
	server.Set(func() { server.Teams = map[string][]string{"speech": {"ana"}} })
	server.Join(githubtest.Account{Login: "ana"})
	client := connect(t, server, lead)
	var err error
	for _, head := range []string{"acme:topic", "lead:topic", "company:topic", "acme:topic"} {
		_, err = client.OpenPull(t.Context(), NewPull{Title: "t", Head: head, Base: "main"})
	}
	says(t, err, "422 (Validation Failed: A pull request already exists for acme:topic.)")
	pulls := server.Issues()
	says(t, fmt.Sprint(len(pulls), pulls[0].Shared, pulls[1].Shared, pulls[2].Shared), "3 false true false")
	pull := &Pull{Number: 1}
	for who, want := range map[string]string{
		"ana": "<nil>", "acme/speech": "<nil>", "lead": "pull request author", "stranger": "only be requested from",
	} {
		says(t, client.AskForReview(t.Context(), pull, who), want)
	}
	pull, _ = client.FindPull(t.Context(), "acme:topic")
	says(t, pull.Asked, "[ana acme/speech]")
}

func TestAReviewersLastVerdictCounts(t *testing.T) {
	server := githubtest.New(t)
	server.Set(func() { server.PageSize = 2 })
	pull := &Pull{Number: server.Add(githubtest.Issue{Head: "acme:topic", Author: "lead"})}
	for _, review := range []string{
		"ana APPROVED", "ana COMMENTED", "bo APPROVED", "bo CHANGES_REQUESTED", "cy DISMISSED",
		"di CHANGES_REQUESTED", "di APPROVED", "ed COMMENTED",
	} {
		login, state, _ := strings.Cut(review, " ")
		server.Review(pull.Number, login, state)
	}
	verdicts, err := connect(t, server, lead).Verdicts(t.Context(), pull)
	got := fmt.Sprint(err)
	for _, verdict := range verdicts {
		got += fmt.Sprintf(" %s=%t", verdict.Login, verdict.Approved)
	}
	says(t, got+".", "<nil> ana=true bo=false cy=false di=true.")
}

func TestIssuesAreFoundByTheMarksOfTrustedAuthors(t *testing.T) {
	server := githubtest.New(t)
	server.Set(func() { server.PageSize = 2 })
	server.Add(githubtest.Issue{Author: "stranger", Body: marked("typed", "")})
	server.Add(githubtest.Issue{Author: "lead", Body: marked("a pull request", ""), Head: "acme:topic"})
	server.Add(githubtest.Issue{Author: "lead", Body: "<!-- plumbline: edited -->\r\ntext"})
	person, job := connect(t, server, lead), connect(t, server, workflow)
	filed, err := job.FileIssue(t.Context(), "filed", strings.Repeat("é", 300), "text")
	if err != nil {
		t.Fatal(err)
	}
	says(t, job.CloseIssue(t.Context(), filed), "<nil>")
	for _, client := range []*Client{person, job} {
		issues, err := client.Issues(t.Context(), time.Unix(0, 0))
		want := []Issue{
			{3, "https://github.example/acme/engine/issues/3", "edited", true},
			{4, "https://github.example/acme/engine/issues/4", "filed", false},
		}
		if !slices.Equal(issues, want) {
			t.Errorf("found %v (%v)", issues, err)
		}
	}
}
