// Package facts carries a summary of each package to the tests that depend on it.
//
// A summary describes its own package alone, and names what lies outside by string.
// Summaries are joined only when a test asks. So none depends on another or on the
// settings, and a driver may compute each at the moment of its first use.
package facts

import (
	"fmt"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// Analyzer returns a pass that summarises each package outside the standard library.
// Its result is an *Index[S]. S needs a deterministic gob encoding, so it holds no maps.
func Analyzer[S any](name string, summarise func(*analysis.Pass) *S, requires ...*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       name,
		Doc:        "summarise each package for testlint",
		Requires:   requires,
		FactTypes:  []analysis.Fact{new(fact[S])},
		ResultType: reflect.TypeFor[*Index[S]](),
		Run: func(pass *analysis.Pass) (any, error) {
			index := &Index[S]{known: map[string]*S{}, importFact: pass.ImportPackageFact}
			// Beside external tests alone lies a package without files, whose fact makes golangci-lint panic.
			if Standard(pass) || len(pass.Files) == 0 {
				return index, nil
			}
			exported := &fact[S]{Carried: index.inherit(pass), Own: summarise(pass)}
			index.known[pass.Pkg.Path()] = exported.Own
			pass.ExportPackageFact(exported)
			return index, nil
		},
	}
}

// An Index finds the summaries of a package and of all that it depends on.
type Index[S any] struct {
	mu         sync.Mutex // the rules of a package run side by side
	known      map[string]*S
	importFact func(*types.Package, analysis.Fact) bool
}

// Package returns the summary for an import path. Nil means "cannot tell":
// the standard library has none, and a driver's cache may have lost one.
func (x *Index[S]) Package(path string) *S {
	x.mu.Lock()
	defer x.mu.Unlock()
	summary, ok := x.known[path]
	if !ok {
		// A lazy driver lists no facts up front, and finds the package by its path.
		var f fact[S]
		x.importFact(types.NewPackage(path, ""), &f)
		summary = f.Own
		x.known[path] = summary
	}
	return summary
}

type fact[S any] struct {
	Own     *S
	Carried []carried[S]
}

type carried[S any] struct {
	Path    string
	Summary *S
}

func (*fact[S]) AFact() {}

func (f *fact[S]) String() string { return fmt.Sprintf("summary and %d carried", len(f.Carried)) }

// inherit records the facts that the driver offers, and returns those that this package
// must pass on. go vet shows a package fact to direct importers only, so all are carried
// unless the driver has shown one of an indirect import.
func (x *Index[S]) inherit(pass *analysis.Pass) []carried[S] {
	transitive := false
	for _, imported := range pass.AllPackageFacts() {
		f, ok := imported.Fact.(*fact[S])
		if !ok {
			continue
		}
		transitive = transitive || !slices.Contains(pass.Pkg.Imports(), imported.Package)
		x.known[imported.Package.Path()] = f.Own
		for _, c := range f.Carried {
			if x.known[c.Path] == nil {
				x.known[c.Path] = c.Summary
			}
		}
	}
	if transitive {
		return nil
	}
	var all []carried[S]
	for _, path := range slices.Sorted(maps.Keys(x.known)) {
		all = append(all, carried[S]{path, x.known[path]})
	}
	return all
}
