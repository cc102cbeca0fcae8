// Package githubtest is a stand-in for GitHub on loopback, with one repository. It has GitHub's permissions and
// limits and, where the fixtures are there, holds requests and replies to GitHub's OpenAPI description.
// Only tests import it.
package githubtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"plumbline/data/web"
	"plumbline/data/web/webtest"
)

// Repository is the one that the server has.
const Repository = "acme/engine"

// Account is somebody who has a token.
type Account struct {
	Login string
	// Outsider is no collaborator. Bot is a workflow's token, which has no user.
	Outsider, Bot bool
	// Lacks lists permissions, such as "issues: write". "write" stands for all of those, as in a fork's job.
	Lacks []string
}

// Server is the stand-in. Its fields are used within Set.
type Server struct {
	*webtest.API
	// Bare is the git repository that pull requests' branches are in; "" to take any branch for granted.
	Bare string
	// Teams lists the members of each team of the repository's owner.
	Teams     map[string][]string
	IssuesOff bool

	t        testing.TB
	accounts map[string]Account // by token
	issues   []*Issue
	runs     []*Run
	lastID   int64
}

// New starts a server without accounts.
func New(t testing.TB) *Server {
	s := &Server{API: webtest.NewAPI(t), t: t, accounts: map[string]Account{}}
	s.Handle("/", func(_ http.ResponseWriter, r *http.Request) (int, any) {
		t.Errorf("the stand-in for GitHub has no %s %s", r.Method, r.URL)
		return notFound()
	})
	s.handle("GET /user", "", func(c call) (int, any) {
		if c.account.Bot {
			return forbidden()
		}
		user := c.account.user()
		user["user_view_type"] = "public"
		return http.StatusOK, user
	})
	s.handle("GET "+repo, "", func(call) (int, any) {
		return http.StatusOK, object{"full_name": Repository, "default_branch": "main"}
	})
	s.handle("GET /orgs/{org}/teams/{team_slug}/memberships/{username}", "", func(c call) (int, any) {
		maySee := !c.account.Bot && !slices.Contains(c.account.Lacks, "members: read")
		if !maySee || !slices.Contains(s.Teams[c.PathValue("team_slug")], c.PathValue("username")) {
			return notFound()
		}
		return http.StatusOK, object{"state": "active", "role": "member"}
	})
	s.handleIssues()
	s.handlePulls()
	s.handleActions()
	return s
}

// Join makes an account, and returns the variables, as NAME=VALUE, that lead a program to this server with it.
func (s *Server) Join(account Account) []string {
	var token string
	s.Set(func() {
		token = fmt.Sprint(TokenPrefix, s.nextID())
		s.accounts[token] = account
	})
	return []string{"GITHUB_API_URL=" + s.URL, "GITHUB_REPOSITORY=" + Repository, "GH_TOKEN=" + token}
}

// TokenPrefix begins every token.
const TokenPrefix = "made-up-github-token-"

// Environment is Join for a client in the test's own process, which never waits.
func (s *Server) Environment(account Account, more ...string) web.Environment {
	return web.Environment{Getenv: webtest.Getenv(append(s.Join(account), more...)...), Clock: &webtest.Clock{}}
}

func (s *Server) nextID() int64 {
	s.lastID++
	return s.lastID
}

func (s *Server) account(login string) Account {
	for _, account := range s.accounts {
		if strings.EqualFold(account.Login, login) {
			return account
		}
	}
	return Account{Login: login, Outsider: true}
}

func (a Account) user() object {
	if a.Bot {
		return object{"login": a.Login, "type": "Bot"}
	}
	return object{"login": a.Login, "type": "User"}
}

func (a Account) association() string {
	if a.Outsider || a.Bot {
		return "NONE"
	}
	return "COLLABORATOR"
}

func (a Account) may(permission string) bool {
	isWrite := strings.HasSuffix(permission, "write")
	return !slices.Contains(a.Lacks, permission) && (!isWrite || !slices.Contains(a.Lacks, "write"))
}

const repo = "/repos/{owner}/{repo}"

// object is a piece of a reply.
type object = map[string]any

// call is one request, from a known account.
type call struct {
	*http.Request
	w       http.ResponseWriter
	account Account
	sent    struct {
		Title, Head, Base, State string
		Body                     *string
		Draft                    bool
		Shared                   bool `json:"maintainer_can_modify"`
		Reviewers                []string
		Teams                    []string `json:"team_reviewers"`
	}
}

func (c call) number(name string) int64 {
	number, _ := strconv.ParseInt(c.PathValue(name), 10, 64)
	return number
}

func notFound() (int, any) { return webtest.Refuse(http.StatusNotFound, "Not Found") }

func invalid(message string) (int, any) {
	details := []any{object{"code": "custom", "message": message}}
	return http.StatusUnprocessableEntity, object{"message": "Validation Failed", "errors": details}
}

// handle serves an operation, which is named as in the description.
func (s *Server) handle(operation, permission string, answer func(call) (int, any)) {
	s.Handle(operation, func(w http.ResponseWriter, r *http.Request) (int, any) {
		sent, _ := io.ReadAll(r.Body)
		status, reply := s.admit(call{Request: r, w: w}, sent, permission, answer)
		reply, err := conform(operation, r, sent, status, w.Header(), reply)
		if err != nil {
			s.t.Errorf("%s breaks GitHub's description: %v", operation, err)
		}
		return status, reply
	})
}

func (s *Server) admit(c call, sent []byte, permission string, answer func(call) (int, any)) (int, any) {
	var isKnown bool
	c.account, isKnown = s.accounts[strings.TrimPrefix(c.Header.Get("Authorization"), "Bearer ")]
	switch {
	case !isKnown:
		return webtest.Refuse(http.StatusUnauthorized, "Bad credentials")
	case c.PathValue("repo") != "" && !strings.EqualFold(c.PathValue("owner")+"/"+c.PathValue("repo"), Repository):
		return notFound()
	case !c.account.may(permission):
		return forbidden()
	case len(sent) > 0 && json.Unmarshal(sent, &c.sent) != nil:
		return webtest.Refuse(http.StatusBadRequest, "Problems parsing JSON")
	case c.sent.Body != nil && len([]rune(*c.sent.Body)) > 65536:
		return invalid("Body is too long (maximum is 65536 characters)")
	case len([]rune(c.sent.Title)) > 256:
		return invalid("title is too long (maximum is 256 characters)")
	}
	return answer(c)
}
