package driver

import (
	"go/types"
	"os"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// passes runs analyzers on one checked unit: each once, and side by side where they allow it.
type passes struct {
	*checked
	importFact func(path string, fact analysis.Fact) bool // for other packages; may be nil

	mu       sync.Mutex
	results  map[*analysis.Analyzer]func() (any, error)
	exported map[reflect.Type]analysis.Fact
}

func newPasses(c *checked, importFact func(string, analysis.Fact) bool) *passes {
	return &passes{
		checked: c, importFact: importFact,
		results: map[*analysis.Analyzer]func() (any, error){}, exported: map[reflect.Type]analysis.Fact{},
	}
}

// run returns the results of some analyzers, or the error of the first that has one.
func (p *passes) run(analyzers ...*analysis.Analyzer) (map[*analysis.Analyzer]any, error) {
	var running sync.WaitGroup
	for _, a := range analyzers {
		running.Go(func() { _, _ = p.result(a) })
	}
	running.Wait()
	results := make(map[*analysis.Analyzer]any, len(analyzers))
	for _, a := range analyzers {
		var err error
		if results[a], err = p.result(a); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (p *passes) result(a *analysis.Analyzer) (any, error) {
	p.mu.Lock()
	result, ok := p.results[a]
	if !ok {
		result = once(p.unit, "analyzer "+a.Name, func() (any, error) {
			inputs, err := p.run(a.Requires...)
			if err != nil {
				return nil, err
			}
			return a.Run(p.newPass(a, inputs))
		})
		p.results[a] = result
	}
	p.mu.Unlock()
	return result()
}

func (p *passes) newPass(a *analysis.Analyzer, inputs map[*analysis.Analyzer]any) *analysis.Pass {
	module := &analysis.Module{}
	if m := p.pkg.Module; m != nil {
		module = &analysis.Module{Path: m.Path, Version: m.Version, GoVersion: p.goVersion(), Main: m.Main, Dir: m.Dir, GoMod: m.GoMod}
	}
	return &analysis.Pass{
		Analyzer:     a,
		Fset:         p.fset,
		Files:        p.syntax,
		OtherFiles:   p.paths(p.pkg.CFiles, p.pkg.HFiles, p.pkg.SFiles),
		IgnoredFiles: p.paths(p.pkg.IgnoredGoFiles),
		Pkg:          p.own,
		TypesInfo:    p.info,
		TypesSizes:   p.sizes(),
		Module:       module,
		ResultOf:     inputs,
		ReadFile:     os.ReadFile,
		Report:       func(analysis.Diagnostic) {}, // the result says the same, and more

		ImportPackageFact: func(pkg *types.Package, fact analysis.Fact) bool {
			if pkg.Path() == p.path() {
				return copyFact(fact, p.ownFact(reflect.TypeOf(fact)))
			}
			return p.importFact != nil && p.importFact(pkg.Path(), fact)
		},
		ExportPackageFact: func(fact analysis.Fact) {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.exported[reflect.TypeOf(fact)] = fact
		},
		AllPackageFacts: func() []analysis.PackageFact { return nil },
	}
}

func (p *passes) paths(lists ...[]string) []string {
	var paths []string
	for _, names := range lists {
		for _, name := range names {
			paths = append(paths, p.pkg.File(name))
		}
	}
	return paths
}

// ownFact returns the fact of a type that a pass has exported, or nil.
func (p *passes) ownFact(t reflect.Type) analysis.Fact {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.exported[t]
}

// copyFact makes a shallow copy, so what a fact points to is shared among passes.
func copyFact(to, from analysis.Fact) bool {
	if from != nil {
		reflect.ValueOf(to).Elem().Set(reflect.ValueOf(from).Elem())
	}
	return from != nil
}
