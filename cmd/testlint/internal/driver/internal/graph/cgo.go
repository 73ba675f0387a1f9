package graph

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"testlint/cmd/testlint/internal/cache"
)

// CgoSettings is a key for the variables that bear on what cgo makes of a package.
// They are not part of Env, because the go command would look for the C compiler to answer.
func CgoSettings() cache.Key {
	return cache.Key{}.With(os.Getenv("CC"), os.Getenv("CGO_CFLAGS"), os.Getenv("CGO_CPPFLAGS"), os.Getenv("PKG_CONFIG_PATH"))
}

// cgoImports returns what cgo's output imports besides what its input does.
func (p *Package) cgoImports() []string {
	if len(p.CgoFiles) == 0 || p.Standard && strings.HasPrefix(p.ImportPath, "runtime/") {
		return nil
	}
	return []string{"runtime/cgo", "syscall"}
}

// TranslateCgo returns the paths of the Go files that cgo makes of a package's CgoFiles.
// Only the C compiler knows their types. The go command vets its flags, and runs nothing that it builds.
func (g *Graph) TranslateCgo(ctx context.Context, p *Package) ([]string, error) {
	// The go command insists on compiling the package's C files too, and
	// for one such as SQLite most of that time would go into optimising them.
	out, _, err := g.query.run(ctx, "env", "CGO_CFLAGS", "CGO_CXXFLAGS")
	if err != nil {
		return nil, err
	}
	c, cxx, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	quick := g.query
	quick.environ = slices.Concat(quick.environ, []string{"CGO_CFLAGS=" + c + " -O0", "CGO_CXXFLAGS=" + cxx + " -O0"})
	if generated, err := quick.translateCgo(ctx, p); err == nil {
		return generated, nil
	}
	return g.query.translateCgo(ctx, p) // some C only compiles when optimised
}

func (q Query) translateCgo(ctx context.Context, p *Package) ([]string, error) {
	type compiled struct {
		CompiledGoFiles []string
		Error           *struct{ Err string }
	}
	packages, stderr, err := goList[compiled](ctx, q, "-compiled", []string{p.ImportPath})
	if err != nil {
		return nil, err
	}
	var generated []string
	for _, c := range packages {
		if c.Error != nil {
			stderr = strings.TrimSpace(c.Error.Err)
		}
		generated = slices.DeleteFunc(c.CompiledGoFiles, func(name string) bool { return !filepath.IsAbs(name) })
	}
	if len(generated) == 0 {
		return nil, fmt.Errorf("cgo failed: %s", strings.TrimPrefix(stderr, "# "+p.ImportPath+"\n"))
	}
	return generated, nil
}
