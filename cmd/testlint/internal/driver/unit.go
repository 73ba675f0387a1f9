package driver

import (
	"context"
	"errors"
	"fmt"
	"go/types"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"testlint/cmd/testlint/internal/cache"
	"testlint/cmd/testlint/internal/driver/internal/graph"
)

// A program is one analyzer at work on one package graph.
type program struct {
	graph       *graph.Graph
	cache       *cache.Cache
	analyzer    *analysis.Analyzer
	settings    string
	summarisers []*analysis.Analyzer // those that make facts, among all that analyzer requires
	units       map[*graph.Package]*unit
}

// A half says which of a directory's files make up a unit.
type half int

const (
	noTests       half = iota // p as others import it
	internalTests             // p with its in-package tests
	externalTests             // p_test
)

// A unit is a set of files that are type-checked together. Its functions each do their work once, on demand.
type unit struct {
	*program
	pkg     *graph.Package
	half    half
	files   []string // without those that need cgo
	imports []*unit
	subject *unit // for externalTests, the internalTests if there are any

	key       func() (cache.Key, error)      // of the files, and of the imports' types
	typesKey  func() (cache.Key, error)      // of what importers see
	outline   func() (*outlined, error)      // the same, as source
	types     func() (*types.Package, error) // the same, checked
	cgoFiles  func() ([]string, error)
	summaries summaries
}

func newProgram(ctx context.Context, g *graph.Graph, c *cache.Cache, analyzer *analysis.Analyzer, settings string) *program {
	p := &program{graph: g, cache: c, analyzer: analyzer, settings: settings, summarisers: summarisers(analyzer), units: map[*graph.Package]*unit{}}
	for _, pkg := range g.Packages {
		u := p.newUnit(pkg, noTests, pkg.GoFiles, pkg.Imports)
		if len(pkg.CgoFiles) > 0 {
			u.cgoFiles = once(u, "cgo", func() ([]string, error) { return g.TranslateCgo(ctx, pkg) })
		}
		p.units[pkg] = u
	}
	return p
}

func (p *program) newUnit(pkg *graph.Package, half half, files, imports []string) *unit {
	u := &unit{program: p, pkg: pkg, half: half, files: files}
	for _, imported := range p.graph.Resolve(imports) {
		if dep := p.units[imported]; dep != nil { // else there is a cycle, and pkg is broken
			u.imports = append(u.imports, dep)
		}
	}
	u.key = once(u, "hashing", u.hash)
	u.typesKey = once(u, "hashing", u.hashTypes)
	u.outline = once(u, "outlining", u.loadOutline)
	u.types = once(u, "type checking", u.loadTypes)
	return u
}

func once[T any](u *unit, what string, work func() (T, error)) func() (T, error) {
	return sync.OnceValues(func() (T, error) { return step(u, what, work) })
}

// roots returns the units that between them hold each file of the named packages.
func (p *program) roots() []*unit {
	var roots []*unit
	for _, pkg := range p.graph.Packages {
		if pkg.DepOnly || pkg.ImportPath == "unsafe" {
			continue
		}
		plain := p.units[pkg]
		inner := plain
		if len(pkg.TestGoFiles) > 0 {
			imports := slices.Compact(slices.Sorted(slices.Values(slices.Concat(pkg.Imports, pkg.TestImports))))
			inner = p.newUnit(pkg, internalTests, slices.Concat(pkg.GoFiles, pkg.TestGoFiles), imports)
			inner.cgoFiles = plain.cgoFiles
		}
		roots = append(roots, inner)
		if len(pkg.XTestGoFiles) > 0 {
			outer := p.newUnit(pkg, externalTests, pkg.XTestGoFiles, pkg.XTestImports)
			if inner != plain {
				outer.subject = inner
				if i := slices.Index(outer.imports, plain); i >= 0 {
					outer.imports[i] = inner
				}
			}
			roots = append(roots, outer)
		}
	}
	return roots
}

// path is the unit's package path as the type checker has it.
func (u *unit) path() string {
	if u.half == externalTests {
		return u.pkg.ImportPath + "_test"
	}
	return u.pkg.ImportPath
}

// imported returns the unit for a path as the source spells it, or nil.
func (u *unit) imported(path string) *unit {
	if mapped, ok := u.pkg.ImportMap[path]; ok {
		path = mapped
	}
	for _, dep := range u.imports {
		// ImportMap leaves out what only tests import, which matters where the standard library vendors it.
		if dep.path() == path || dep.pkg.Standard && strings.HasSuffix(dep.path(), "vendor/"+path) {
			return dep
		}
	}
	return nil
}

// dependency returns the unit for a package path if u depends on it, however indirectly, or else nil.
func (u *unit) dependency(path string) *unit {
	pkg := u.graph.Lookup(path)
	switch {
	case pkg == nil:
		return nil
	case u.subject != nil && pkg == u.pkg && u.reaches(pkg):
		return u.subject
	case u.reaches(pkg), u.subject != nil && u.reaches(u.pkg) && u.subject.reaches(pkg):
		return u.units[pkg]
	}
	return nil
}

func (u *unit) reaches(pkg *graph.Package) bool {
	return slices.ContainsFunc(u.imports, func(dep *unit) bool { return dep.pkg.Reaches(pkg) })
}

// loadable returns what the go command would have against the unit.
func (u *unit) loadable() error {
	if failure := u.pkg.Broken(); failure != nil {
		return failure
	}
	for _, dep := range u.imports {
		if failure := dep.pkg.Broken(); failure != nil {
			return failure
		}
		if u.half == internalTests && dep.pkg.Reaches(u.pkg) {
			return errors.New("import cycle not allowed in test, through " + dep.path())
		}
	}
	return nil
}

func (u *unit) hash() (cache.Key, error) {
	if err := u.loadable(); err != nil {
		return cache.Key{}, err
	}
	key := u.graph.Env.Platform().With(u.path(), u.pkg.Dir)
	if m := u.pkg.Module; m != nil {
		key = key.With(fmt.Sprint(*m))
	}
	key = key.And(u.hashFiles(u.files))
	if u.cgoFiles != nil {
		key = key.And(u.hashFiles(slices.Concat(u.pkg.CgoFiles, u.pkg.HFiles, u.pkg.CFiles))).And(graph.CgoSettings())
	}
	for _, dep := range u.imports {
		if dep.edited() {
			go func() { _, _ = dep.typesKey() }() // a head start for the loop below
		}
	}
	for _, dep := range u.imports {
		types, err := dep.typesKey()
		if err != nil {
			return key, err
		}
		key = key.With(dep.path(), string(types[:]))
	}
	return key, nil
}

func (u *unit) hashFiles(names []string) cache.Key {
	parts := make([]string, 0, 2*len(names))
	for _, name := range names {
		content := u.graph.Content(u.pkg, name)
		parts = append(parts, name, string(content[:]))
	}
	return cache.Key{}.With(parts...)
}

// edited reports whether the unit is the user's own code, which changes from run to run.
func (u *unit) edited() bool { return u.pkg.Module != nil && u.pkg.Module.Main }

// hashTypes goes by the outline in the user's code, so that an edit to a body does not spread
// to importers. Elsewhere the source will do, which spares checking what no one looks at.
func (u *unit) hashTypes() (cache.Key, error) {
	key, err := u.key()
	if err != nil || !u.edited() {
		return key, err
	}
	if sum, ok := u.cache.Sum(outlineKey(key)); ok {
		return sum, nil
	}
	outline, err := u.outline()
	if err != nil {
		return key, err
	}
	return outline.sum, nil
}
