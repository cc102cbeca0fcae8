// Release builds plumbline's archives: go run ./cmd/release VERSION [FOLDER], from the top of the checkout.
package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

var versionPattern = regexp.MustCompile(`^v?[0-9][0-9A-Za-z.+-]*$`)

const usage = "usage: go run ./cmd/release VERSION [FOLDER], such as: go run ./cmd/release v1.0.0 dist"

func main() {
	if len(os.Args) < 2 || len(os.Args) > 3 || !versionPattern.MatchString(os.Args[1]) {
		fmt.Fprintln(os.Stderr, usage)
		os.Exit(2)
	}
	folder := "dist"
	if len(os.Args) == 3 {
		folder = os.Args[2]
	}
	if err := release(os.Args[1], folder); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version, folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var sums strings.Builder
	for _, platform := range platforms {
		name, digest, err := archive(version, platform, folder)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		fmt.Println(filepath.Join(folder, name))
		fmt.Fprintf(&sums, "%x  %s\n", digest, name)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), []byte(sums.String()), 0o666)
}

// archive packs one platform's static binary with the manual.
func archive(version, platform, folder string) (name string, digest []byte, err error) {
	system, architecture, _ := strings.Cut(platform, "/")
	stage, err := os.MkdirTemp("", "plumbline-release-")
	if err != nil {
		return "", nil, err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	if err := errors.Join(compile(version, system, architecture, stage), copyManual(stage)); err != nil {
		return "", nil, err
	}
	extension, pack := ".tar.gz", packTar
	if system == "windows" {
		extension, pack = ".zip", packZip
	}
	name = fmt.Sprintf("plumbline_%s_%s_%s%s", version, system, architecture, extension)
	file, err := os.Create(filepath.Join(folder, name))
	if err != nil {
		return "", nil, err
	}
	hash := sha256.New()
	err = errors.Join(pack(io.MultiWriter(file, hash), os.DirFS(stage)), file.Close())
	return name, hash.Sum(nil), err
}

func compile(version, system, architecture, folder string) error {
	linkerFlags := "-s -w -X main.version=" + version
	build := exec.Command("go", "build", "-trimpath", "-ldflags", linkerFlags, "-o", folder, "./cmd/plumbline")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	build.Stderr = os.Stderr
	return build.Run()
}

func copyManual(folder string) error {
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, "README.md"), readme, 0o666); err != nil {
		return err
	}
	return os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs"))
}

func packTar(out io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(out)
	packed := tar.NewWriter(compressed)
	return errors.Join(packed.AddFS(files), packed.Close(), compressed.Close())
}

func packZip(out io.Writer, files fs.FS) error {
	packed := zip.NewWriter(out)
	return errors.Join(packed.AddFS(files), packed.Close())
}
