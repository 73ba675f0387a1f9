// Package failing answers "can this code fail its test?" without a list of libraries.
//
// It reads the test files' own code first, which settles nearly every test. Only then does
// it follow the test into other packages, through their summaries. Doubt counts as yes.
package failing

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/rule"
)

// An Oracle answers for the tests of one package.
type Oracle struct {
	*scanner
	pass      *rule.Pass
	checks    *checks.List
	mocks     *expectations.Set
	summaries *facts.Index[summary]
	gomega    bool // the test files use it
}

// New returns the oracle of a pass that requires Facts, checks.Analyzer and expectations.Analyzer.
func New(pass *rule.Pass) *Oracle {
	return &Oracle{
		scanner: newScanner(pass.TypesInfo), pass: pass, checks: checks.Of(pass.Pass), mocks: expectations.Of(pass.Pass),
		summaries: pass.ResultOf[Facts].(*facts.Index[summary]),
		gomega:    slices.ContainsFunc(pass.Inventory.Files, func(f *ast.File) bool { return slices.ContainsFunc(imports(f), ambient) }),
	}
}

// Harmless reports whether it is proved that some functions of a test cannot fail it.
// If so, it also returns all code of the test files that they may run.
func (o *Oracle) Harmless(t *inventory.Test, funcs ...inventory.Func) (code []inspector.Cursor, ok bool) {
	// Gomega and a suite have the test from the start.
	q := &query{Oracle: o, shared: t.Framework != inventory.Testing, added: map[ast.Node]bool{}, seen: map[types.Object]bool{}, asked: map[reference]bool{}}
	q.ambient = q.shared && o.gomega
	for _, fn := range funcs {
		if fn.Block != nil && q.checked(fn.Block) {
			return nil, false
		}
	}
	for _, fn := range funcs {
		switch {
		case fn.Object != nil:
			q.function(fn.Object)
			q.next, q.shared = append(q.next, fn.Object), q.shared || !q.inTestFiles(fn.Object)
		case fn.Node != nil:
			q.add(fn.Node)
		default:
			return nil, false
		}
	}
	for i := 0; i < len(q.code) && !q.fails; i++ {
		q.read(q.code[i])
	}
	if q.fails || q.mocksCheck() || q.shared && (q.mayFail || q.failsElsewhere()) || q.ambient && q.failsAmbiently() {
		return nil, false
	}
	return q.code, true
}

// failsElsewhere joins the summaries of the functions that the test is handed to.
func (q *query) failsElsewhere() bool {
	return slices.ContainsFunc(q.next, func(fn *types.Func) bool { return !q.inTestFiles(fn) && q.follow(refer(fn)) })
}

func (q *query) follow(ref reference) bool {
	if q.asked[ref] {
		return false
	}
	q.asked[ref] = true
	if q.configured(ref.Path + "." + ref.Name) {
		return true
	}
	sum := q.summaries.Package(ref.Path)
	if sum == nil || sum.Ambient {
		return true
	}
	fn := sum.find(ref.Name)
	return fn == nil || fn.Fails || slices.ContainsFunc(fn.Next, q.follow)
}

// failsAmbiently looks for Gomega in the packages that the test calls, and in their modules.
func (q *query) failsAmbiently() bool {
	seen := map[string]bool{}
	var usesGomega func(path string) bool
	usesGomega = func(path string) bool {
		if seen[path] {
			return false
		}
		seen[path] = true
		sum := q.summaries.Package(path)
		return sum != nil && (sum.Ambient || slices.ContainsFunc(sum.Siblings, usesGomega))
	}
	return slices.ContainsFunc(q.outside, func(obj types.Object) bool {
		if sum := q.summaries.Package(obj.Pkg().Path()); sum != nil {
			if fn := sum.find(facts.LocalName(obj)); fn != nil && fn.Ambient {
				return true
			}
		}
		return usesGomega(obj.Pkg().Path())
	})
}

func (o *Oracle) configured(name string) bool {
	return slices.ContainsFunc(o.pass.Settings.Assertions.Functions, func(pattern string) bool { return config.MatchFunction(pattern, name) })
}

func (o *Oracle) inTestFiles(obj types.Object) bool {
	return obj.Pkg() == o.pass.Pkg && o.pass.Inventory.FileOf(obj.Pos()) != nil
}
