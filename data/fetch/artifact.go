package fetch

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"plumbline/data/textfile"
	"plumbline/data/web"
)

// The limits on what one archive unpacks to.
const (
	mostFiles = 10_000
	mostBytes = 1 << 30
)

// damage is a fault of one artifact, which says nothing about the service.
type damage struct{ error }

func refuse(format string, arguments ...any) error {
	return damage{fmt.Errorf(format+"; if this lasts, leave it out of `artifacts`", arguments...)}
}

// verified downloads an artifact, and once more if its digest is not the one listed.
func verified(ctx context.Context, artifact Artifact) (Download, error) {
	switch {
	case artifact.Expired:
		return Download{}, ErrExpired
	case artifact.Size > web.MaxSize:
		return Download{}, refuse("%w", web.ErrTooLarge)
	}
	for range 2 {
		download, err := artifact.Download(ctx)
		if err != nil || hasDigest(download.Content, artifact.Digest) {
			return download, err
		}
	}
	return Download{}, refuse("two downloads differ from its digest, %s", artifact.Digest)
}

func hasDigest(content []byte, digest string) bool {
	if strings.HasPrefix(digest, "sha1:") {
		return strings.EqualFold(digest, fmt.Sprintf("sha1:%x", sha1.Sum(content)))
	}
	return digest == "" || strings.EqualFold(digest, fmt.Sprintf("sha256:%x", sha256.Sum256(content)))
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN]+`)

// safeName makes a folder's name of any text.
func safeName(text string) string {
	const longest = 60
	letters := []rune(strings.Trim(unsafeInName.ReplaceAllString(text, "-"), "-"))
	return cmp.Or(string(letters[:min(len(letters), longest)]), "job")
}

// folderNames gives each Folder a name of its own, even on a disk that ignores case.
func folderNames(artifacts []Artifact) map[Folder]string {
	names, taken := map[Folder]string{}, map[string]bool{}
	for _, artifact := range artifacts {
		for number := 1; names[artifact.Folder] == ""; number++ {
			name := safeName(artifact.Folder.Label)
			if number > 1 {
				name = fmt.Sprintf("%s-%d", name, number)
			}
			if !taken[strings.ToLower(name)] {
				taken[strings.ToLower(name)] = true
				names[artifact.Folder] = name
			}
		}
	}
	return names
}

// save writes an artifact's files into a folder, and counts them.
func save(ctx context.Context, artifact Artifact, folder string) (files int, err error) {
	download, err := verified(ctx, artifact)
	if err != nil {
		return 0, err
	}
	if download.Path != "" {
		return write(folder, download.Path, bytes.NewReader(download.Content))
	}
	archive, err := zip.NewReader(bytes.NewReader(download.Content), int64(len(download.Content)))
	if err != nil {
		return 0, refuse("%w", err)
	}
	var size uint64 // the reader fails on an entry that is longer than it says
	for _, entry := range archive.File {
		size += min(entry.UncompressedSize64, mostBytes+1)
	}
	if len(archive.File) > mostFiles || size > mostBytes {
		return 0, refuse("it unpacks to over %d files or %d GiB", mostFiles, mostBytes>>30)
	}
	for _, entry := range archive.File {
		if !entry.Mode().IsRegular() { // a link could lead anywhere
			continue
		}
		content, err := entry.Open()
		if err != nil {
			return 0, refuse("%w", err)
		}
		written, err := write(folder, entry.Name, content)
		_ = content.Close() // it was only read
		if err != nil {
			return 0, err
		}
		files += written
	}
	return files, nil
}

// write leaves a hidden file out. A hidden folder, such as .benchmarks, becomes _benchmarks:
// its results are then read, and a .git is only a folder.
func write(folder, name string, content io.Reader) (files int, err error) {
	clean := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !filepath.IsLocal(filepath.FromSlash(clean)) {
		return 0, refuse("the path %q leads out of its folder", name)
	}
	if strings.HasPrefix(path.Base(clean), ".") {
		return 0, nil
	}
	location := filepath.Join(folder, filepath.FromSlash(strings.ReplaceAll("/"+clean, "/.", "/_")))
	if err := os.MkdirAll(filepath.Dir(location), 0o777); err != nil {
		return 0, cannotWrite(location, err)
	}
	file, err := os.OpenFile(location, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return 0, refuse("two of its files are called %q", name)
	}
	if err != nil {
		return 0, cannotWrite(location, err)
	}
	_, copyErr := io.Copy(file, content)
	closeErr := file.Close()
	err = cmp.Or(copyErr, closeErr)
	if _, isDisk := errors.AsType[*fs.PathError](err); isDisk {
		return 0, cannotWrite(location, err)
	}
	if err != nil {
		return 0, refuse("%q is damaged: %w", name, err)
	}
	return 1, nil
}

func cannotWrite(location string, err error) error {
	const remedy = "check that the disk has room and the folder is writable, or give --results with another"
	return fmt.Errorf("cannot write %s: %w; %s", location, textfile.Cause(err), remedy)
}
