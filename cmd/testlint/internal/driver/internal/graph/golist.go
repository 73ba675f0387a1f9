package graph

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"testlint/cmd/testlint/internal/cache"
)

// Env holds the go command's settings that decide which files make up a package, and what they mean.
type Env struct {
	GOVERSION, GOROOT, GOOS, GOARCH, GOEXPERIMENT, GOFIPS140  string
	GO386, GOAMD64, GOARM, GOARM64, GOMIPS, GOMIPS64, GOPPC64 string
	GORISCV64, GOWASM                                         string
	GOFLAGS, GOMOD, GOWORK, GOMODCACHE                        string
	Cgo                                                       string `json:"CGO_ENABLED"`
}

func (e Env) key() cache.Key { return cache.Key{}.With(fmt.Sprintf("%q", e)) }

// Platform is a key for the settings that bear on a package whose files and imports are known.
func (e Env) Platform() cache.Key {
	return cache.Key{}.With(e.GOVERSION, e.GOOS, e.GOARCH, e.GOEXPERIMENT, e.Cgo)
}

// fieldsOf lists the JSON names of a struct's fields, so that the go command computes no others.
func fieldsOf[T any]() []string {
	var names []string
	for field := range reflect.TypeFor[T]().Fields() {
		if field.IsExported() {
			names = append(names, cmp.Or(field.Tag.Get("json"), field.Name))
		}
	}
	return names
}

// run runs the go command for the query.
func (q Query) run(ctx context.Context, args ...string) (stdout []byte, stderr string, err error) {
	var messages strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = q.Dir, &messages
	cmd.Env = append(cmd.Environ(), q.environ...)
	stdout, err = cmd.Output()
	stderr = strings.TrimSpace(messages.String())
	switch {
	case errors.Is(err, exec.ErrNotFound):
		err = errors.New("the go command is not on PATH: install Go from https://go.dev/dl")
	case ctx.Err() != nil:
		err = ctx.Err()
	case err != nil && stderr != "":
		err = errors.New(stderr)
	case err != nil:
		err = fmt.Errorf("go %s: %w", args[0], err)
	}
	return stdout, stderr, err
}

func (q Query) env(ctx context.Context) (Env, error) {
	var env Env
	out, _, err := q.run(ctx, append([]string{"env", "-json"}, fieldsOf[Env]()...)...)
	if err != nil {
		return env, err
	}
	if err := json.Unmarshal(out, &env); err != nil {
		return env, fmt.Errorf("go env: %w", err)
	}
	if env.GOWORK == "off" {
		env.GOWORK = ""
	}
	// Import paths need no module if they are the standard library's.
	needsModule := len(q.PackageDirs) > 0 || slices.ContainsFunc(q.Patterns, isLocal)
	switch {
	case env.GOMOD == "":
		return env, errors.New("no Go module: GO111MODULE turns modules off, and testlint needs them")
	case env.GOMOD == os.DevNull && env.GOWORK == "" && needsModule:
		return env, noModule(q.Dir)
	}
	return env, nil
}

func noModule(dir string) error {
	return fmt.Errorf("no Go module: there is no go.mod in %s or above it", dir)
}

// goList runs go list, and decodes what it says of each package into a T.
func goList[T any](ctx context.Context, q Query, flag string, patterns []string) (packages []*T, stderr string, err error) {
	// Profiles and overlays would make packages differ from the files that are on disk.
	args := []string{"list", "-e", flag, "-pgo=off", "-overlay=", "-buildvcs=false", "-json=" + strings.Join(fieldsOf[T](), ",")}
	if len(q.Tags) > 0 {
		args = append(args, "-tags="+strings.Join(q.Tags, ","))
	}
	out, stderr, err := q.run(ctx, slices.Concat(args, []string{"--"}, patterns)...)
	if err != nil {
		return nil, "", err
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := new(T)
		if err := decoder.Decode(p); err != nil {
			return nil, "", fmt.Errorf("go list: %w", err)
		}
		packages = append(packages, p)
	}
	return packages, stderr, nil
}

// list asks for the named packages and then for what only their tests import.
// That takes a third of the time of go list -test, which also plans each test binary.
func (g *Graph) list(ctx context.Context) ([]*Package, error) {
	packages, warnings, err := goList[Package](ctx, g.query, "-deps", slices.Concat(g.query.Patterns, g.query.PackageDirs))
	if err != nil {
		return nil, err
	}
	for _, match := range regexp.MustCompile(`"(.*)" matched no packages`).FindAllStringSubmatch(warnings, -1) {
		g.Unmatched = append(g.Unmatched, match[1])
	}
	listed := map[string]bool{"C": true}
	for _, p := range packages {
		listed[p.ImportPath] = true
		// A file that no build includes leaves nothing to analyse, and is no mistake.
		if !p.DepOnly && p.Name == "" && len(p.InvalidGoFiles) == 0 && slices.Contains(g.query.PackageDirs, p.Dir) {
			p.DepOnly = true
		}
	}
	var missing []string
	for _, p := range packages {
		if !p.DepOnly {
			missing = append(append(missing, p.TestImports...), p.XTestImports...)
		}
	}
	slices.Sort(missing)
	missing = slices.DeleteFunc(slices.Compact(missing), func(path string) bool { return listed[path] || isWildcard(path) || isLocal(path) })
	if len(missing) > 0 {
		more, _, err := goList[Package](ctx, g.query, "-deps", missing)
		if err != nil {
			return nil, err
		}
		for _, p := range more {
			if !listed[p.ImportPath] {
				p.DepOnly = true
				packages = append(packages, p)
			}
		}
	}
	for _, p := range packages {
		p.Imports = append(p.Imports, p.cgoImports()...)
		if p.DepOnly {
			p.TestGoFiles, p.XTestGoFiles, p.TestImports, p.XTestImports = nil, nil, nil, nil
		}
	}
	return packages, nil
}

// File returns the path of one of the package's files.
func (p *Package) File(name string) string { return resolve(p.Dir, name) }
