package model

import (
	"fmt"
	"net/url"
	"strings"
)

// Links holds URL patterns with {build} and {commit} in them.
type Links struct {
	Build  string `json:"build,omitempty"`
	Commit string `json:"commit,omitempty"`
}

// BuildURL returns the address of a build, or "".
func (l Links) BuildURL(build *Build) string {
	if build.URL != "" || build.ID == "" {
		return build.URL
	}
	return strings.ReplaceAll(l.Build, "{build}", build.ID)
}

// CommitURL returns the address of a build's commit, or "".
func (l Links) CommitURL(build *Build) string {
	if build.Commit == "" {
		return ""
	}
	return strings.ReplaceAll(l.Commit, "{commit}", build.Commit)
}

// IsWebLink reports whether text is an http or https address.
func IsWebLink(text string) bool {
	parsed, err := url.Parse(text)
	return err == nil && parsed.Host != "" && (parsed.Scheme == "https" || parsed.Scheme == "http")
}

// CheckLink refuses a tracking link that is no web address. There need be none.
func CheckLink(link string) error {
	if link != "" && !IsWebLink(link) {
		return fmt.Errorf("the link %q is not a web address; it must start with https:// or http://", link)
	}
	return nil
}
