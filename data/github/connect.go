// Package github works with one repository on GitHub: its pull requests, issues and the artifacts of its workflows.
// The host and the token come from the environment alone, never from a file that a pull request could edit.
package github

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os/exec"
	"regexp"
	"strings"

	gh "github.com/google/go-github/v93/github"

	"plumbline/data/git"
	"plumbline/data/web"
)

// Client acts on one repository, with one token.
type Client struct {
	Owner, Name string

	api    *gh.Client
	web    *web.Service
	host   string // of the site, such as github.com
	getenv func(string) string
	login  *string // the token's own, once it has been asked for
}

// Connect finds the host, the token, and the repository of the clone that holds dir. It sends nothing.
func Connect(ctx context.Context, env web.Environment, dir string) (*Client, error) {
	repository, err := RepositoryOf(env.Getenv, dir)
	if err != nil {
		return nil, err
	}
	return ConnectTo(ctx, env, repository)
}

var repositoryName = regexp.MustCompile(`^([\w-]+)/(\.*[\w-][\w.-]*)$`)

// ConnectTo is Connect for a repository that is named, as OWNER/NAME.
func ConnectTo(ctx context.Context, env web.Environment, repository string) (*Client, error) {
	api, err := findAPI(env.Getenv)
	if err != nil {
		return nil, err
	}
	parts := repositoryName.FindStringSubmatch(repository)
	if parts == nil {
		return nil, fmt.Errorf("%q names no repository on GitHub; the form is OWNER/NAME", repository)
	}
	c := &Client{Owner: parts[1], Name: parts[2], host: siteOf(api), getenv: env.Getenv}
	token, err := findToken(ctx, env.Getenv, c.host)
	if err != nil {
		return nil, err
	}
	c.web = web.New("GitHub", api, token, env)
	base := api.String() + "/"
	c.api, err = gh.NewClient(
		gh.WithTransport(c.web),
		gh.WithURLs(&base, &base),
		gh.WithUserAgent("plumbline"),
		gh.WithDisableRateLimitCheck(), // the transport waits, where the library would refuse
	)
	return c, err
}

// Repository is OWNER/NAME.
func (c *Client) Repository() string { return c.Owner + "/" + c.Name }

func findAPI(getenv func(string) string) (*url.URL, error) {
	if address := getenv("GITHUB_API_URL"); address != "" {
		return web.ParseAPI("GITHUB_API_URL", address)
	}
	host := cmp.Or(strings.ToLower(strings.TrimSpace(getenv("GH_HOST"))), "github.com")
	host = strings.TrimSuffix(strings.TrimPrefix(host, "https://"), "/")
	if host == "github.com" || strings.HasSuffix(host, ".ghe.com") {
		return web.ParseAPI("GH_HOST", "https://api."+host)
	}
	return web.ParseAPI("GH_HOST", "https://"+host+"/api/v3")
}

func siteOf(api *url.URL) string { return strings.TrimPrefix(strings.ToLower(api.Hostname()), "api.") }

func findToken(ctx context.Context, getenv func(string) string, host string) (string, error) {
	token := cmp.Or(strings.TrimSpace(getenv("GH_TOKEN")), strings.TrimSpace(getenv("GITHUB_TOKEN")))
	if token != "" {
		return token, nil
	}
	output, err := exec.CommandContext(ctx, "gh", "auth", "token", "--hostname", host).Output()
	if token = strings.TrimSpace(string(output)); err != nil || token == "" {
		return "", fmt.Errorf("there is no token for %s; set GH_TOKEN, or run `gh auth login`", host)
	}
	return token, nil
}

// RepositoryOf is GITHUB_REPOSITORY, or else that of the remote upstream or origin of the clone that holds dir.
func RepositoryOf(getenv func(string) string, dir string) (string, error) {
	const remedy = "set GITHUB_REPOSITORY to OWNER/NAME"
	api, err := findAPI(getenv)
	if err != nil {
		return "", err
	}
	if named := strings.TrimSpace(getenv("GITHUB_REPOSITORY")); named != "" {
		return named, nil
	}
	site := siteOf(api)
	for _, name := range []string{"upstream", "origin"} {
		addresses := git.In(dir).Addresses(name)
		if len(addresses) == 0 {
			continue
		}
		if repository := repositoryAt(site, addresses); repository != "" {
			return repository, nil
		}
		where := cmp.Or(addresses[0].Host, "this machine")
		return "", fmt.Errorf("the remote %s is on %s, and the API is that of %s; set GH_HOST, or %s",
			name, where, site, remedy)
	}
	return "", fmt.Errorf("there is no remote upstream or origin to tell the repository on GitHub by; %s", remedy)
}

// repositoryAt returns the OWNER/NAME of the first of some addresses that is on a site, or "".
func repositoryAt(site string, addresses []git.Remote) string {
	for _, address := range addresses {
		if address.Host == site || address.Host == "ssh."+site || address.Host == "www."+site {
			return address.Path
		}
	}
	return ""
}
