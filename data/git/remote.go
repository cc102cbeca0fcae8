package git

import (
	"net/url"
	"regexp"
	"strings"
)

// Remote is where a remote repository is.
type Remote struct {
	// Host is "" for a folder on this machine.
	Host string
	// Path is such as "org/repo".
	Path string
}

// scpAddress matches git@host:org/repo. One letter before the colon is a drive.
var scpAddress = regexp.MustCompile(`^(?:[^@/]+@)?([^:/]{2,}):(.*)$`)

// ParseRemote reads an address as git does, and drops its user, password and port.
func ParseRemote(address string) Remote {
	remote := Remote{Path: address}
	if strings.Contains(address, "://") {
		remote = Remote{}
		if parsed, err := url.Parse(address); err == nil {
			remote = Remote{Host: parsed.Hostname(), Path: parsed.Path}
		}
	} else if match := scpAddress.FindStringSubmatch(address); match != nil {
		remote = Remote{Host: match[1], Path: match[2]}
	}
	remote.Host = strings.ToLower(remote.Host)
	remote.Path = strings.TrimSuffix(strings.Trim(remote.Path, "/"), ".git")
	return remote
}

// Addresses returns where a remote of the repository that holds dir is: as it was written, and as
// url.*.insteadOf rewrites it. There are none if it has no remote of that name.
func Addresses(dir, name string) []Remote {
	written, err := run("", "-C", dir, "config", "--get", "remote."+name+".url")
	if err != nil {
		return nil
	}
	rewritten, _ := run("", "-C", dir, "remote", "get-url", "--", name)
	return []Remote{ParseRemote(strings.TrimSpace(string(written))), ParseRemote(strings.TrimSpace(string(rewritten)))}
}
