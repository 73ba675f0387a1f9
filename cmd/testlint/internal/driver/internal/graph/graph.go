// Package graph finds the packages that the user names, and all that they and their tests import.
// It asks the go command, and remembers the answer for as long as the files it rests on allow.
package graph

import (
	"context"
	"errors"
	"math/big"
	"os"
	"slices"
	"strings"
	"time"

	"testlint/cmd/testlint/internal/cache"
)

// A Graph is the answer to one Query.
type Graph struct {
	Env       Env
	Packages  []*Package // each after those that it imports
	Unmatched []string   // the patterns that matched nothing

	query  Query
	byPath map[string]*Package
	files  map[string]map[string]cache.Key // by directory and name; only those that can change
	cache  *cache.Cache
}

// A Package is what go list says of one. File names are relative to Dir.
type Package struct {
	ImportPath, Name, Dir string
	Module                *Module // nil in the standard library
	Standard              bool
	DepOnly               bool // the user did not name it

	GoFiles, CgoFiles, TestGoFiles, XTestGoFiles []string
	IgnoredGoFiles, InvalidGoFiles               []string
	CFiles, HFiles, SFiles                       []string

	Imports, TestImports, XTestImports []string
	ImportMap                          map[string]string
	Error                              *struct{ Pos, Err string }

	index   int
	reaches big.Int  // a bit for this package, and for each that it depends on
	broken  *Failure // of this package, or of one that it depends on
}

// A Module is what go list says of one.
type Module struct {
	Path, Version, GoVersion string
	Dir, GoMod               string
	Main                     bool
}

// A Failure says why a package cannot be analysed, nor any that needs it.
type Failure struct {
	Path string
	Err  error
}

func (f *Failure) Error() string {
	if f.Path == "." { // A directory that is no package has no name, and the error gives it.
		return f.Err.Error()
	}
	return f.Path + ": " + f.Err.Error()
}
func (f *Failure) Unwrap() error { return f.Err }

// A listing is the part of a graph that is cached.
type listing struct {
	Packages []*Package
	Watch    watchlist
	Layout   cache.Key // what Watch looked like
}

// Load answers a query.
func Load(ctx context.Context, query Query, openCache func() *cache.Cache) (*Graph, error) {
	env, err := query.env(ctx)
	if err != nil {
		return nil, err
	}
	g := &Graph{Env: env, query: query, cache: openCache()}
	key := env.key().With("graph", query.Dir).With(query.Tags...).With(query.Patterns...).With(query.PackageDirs...)
	if known, ok := cache.Load[listing](g.cache, key); ok {
		if now := known.Watch.survey(); now.layout == known.Layout {
			g.files = now.files
			g.link(known.Packages)
			return g, nil
		}
	}

	start := time.Now()
	packages, err := g.list(ctx)
	if err != nil {
		return nil, err
	}
	watch := g.watch(packages)
	now := watch.survey()
	g.files = now.files
	// An error may go away with no change to a watched file, as when a download succeeds.
	sound := len(g.Unmatched) == 0 && !slices.ContainsFunc(packages, func(p *Package) bool { return p.Error != nil })
	if sound && !now.changedSince(start) {
		if data, err := cache.Encode(listing{packages, watch, now.layout}); err == nil {
			g.cache.Put(key, data)
		}
	}
	g.link(packages)
	return g, nil
}

// link orders the packages, and finds what each depends on and which are broken.
func (g *Graph) link(packages []*Package) {
	g.byPath = make(map[string]*Package, len(packages))
	for _, p := range packages {
		g.byPath[p.ImportPath] = p
	}
	seen := make(map[*Package]bool, len(packages))
	var visit func(*Package)
	visit = func(p *Package) {
		if seen[p] {
			return
		}
		seen[p] = true
		if p.Error != nil {
			p.broken = &Failure{p.ImportPath, errors.New(strings.TrimPrefix(p.Error.Pos+": "+strings.TrimSpace(p.Error.Err), ": "))}
		}
		for _, imported := range g.Resolve(p.Imports) {
			visit(imported)
			p.reaches.Or(&p.reaches, &imported.reaches)
			switch {
			case p.broken != nil:
			case imported.broken != nil:
				p.broken = imported.broken
			case imported.reaches.Sign() == 0: // it is still being visited
				p.broken = &Failure{p.ImportPath, errors.New("import cycle through " + imported.ImportPath)}
			}
		}
		p.index = len(g.Packages)
		p.reaches.SetBit(&p.reaches, p.index, 1)
		g.Packages = append(g.Packages, p)
	}
	for _, p := range packages {
		visit(p)
	}
}

// Lookup returns the package with an import path, or nil.
func (g *Graph) Lookup(path string) *Package { return g.byPath[path] }

// Resolve returns the packages for a list of imports, less the pseudo-packages C and unsafe.
func (g *Graph) Resolve(paths []string) []*Package {
	packages := make([]*Package, 0, len(paths))
	for _, path := range paths {
		if p := g.byPath[path]; p != nil && path != "unsafe" {
			packages = append(packages, p)
		}
	}
	return packages
}

// Reaches reports whether p is other, or depends on it outside its tests.
func (p *Package) Reaches(other *Package) bool { return p.reaches.Bit(other.index) == 1 }

// Broken returns what the go command has against p or a dependency, or nil.
func (p *Package) Broken() *Failure { return p.broken }

// Content returns the hash of a file. It is zero for one that cannot change, whose path says all.
func (g *Graph) Content(p *Package, name string) cache.Key { return g.files[p.Dir][name] }

// ReadFile returns a file of a package. If it was saved during the run,
// the keys no longer say what was analysed, so nothing more is cached.
func (g *Graph) ReadFile(p *Package, name string) ([]byte, error) {
	data, err := os.ReadFile(p.File(name))
	if want, ok := g.files[p.Dir][name]; ok && cache.Sum(data) != want {
		g.cache.Freeze()
	}
	return data, err
}
