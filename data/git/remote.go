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

// Addresses returns where a remote is: as it was written, and as url.*.insteadOf rewrites it.
// There are none if the repository has no remote of that name.
func (r Repository) Addresses(name string) []Remote {
	written := r.ask("config", "--get", "remote."+name+".url")
	if written == "" {
		return nil
	}
	return []Remote{ParseRemote(written), ParseRemote(r.ask("remote", "get-url", "--", name))}
}
