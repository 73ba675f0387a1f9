// Package inventory answers "what are this package's tests?", so that no rule has to know
// a test framework. Each framework is one file.
package inventory

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/neighbours"
)

// Analyzer lists a package's tests. Read its result with Of.
var Analyzer = &analysis.Analyzer{
	Name:       "inventory",
	Doc:        "list the tests of a package",
	ResultType: reflect.TypeFor[*Inventory](),
	Run:        func(pass *analysis.Pass) (any, error) { return take(pass), nil },
}

// Of returns the inventory of a pass that requires Analyzer.
func Of(pass *analysis.Pass) *Inventory { return pass.ResultOf[Analyzer].(*Inventory) }

// An Inventory lists the tests of one half (p or p_test) of a test binary.
type Inventory struct {
	Path      string // the import path, without a _test suffix
	Module    string // the module's path; empty outside a module
	Dir       string // the package's directory
	ModuleDir string // the same from the module's root, with slashes; "." at the root

	Files    []*ast.File      // the _test.go files; without any, all else is empty
	Root     inspector.Cursor // over Files
	Tests    []*Test          // by file name and line
	Fixtures []*Fixture

	// Neighbours returns the directory's test files that are not in Files.
	Neighbours func() ([]neighbours.File, error)

	fset  *token.FileSet
	info  *types.Info
	decls map[*types.Func]*ast.FuncDecl

	cursors    cursors
	filesByPos []*ast.File
	nests      []*nest // by position
}

func take(pass *analysis.Pass) *Inventory {
	inv := &Inventory{Path: pass.Pkg.Path(), fset: pass.Fset, info: pass.TypesInfo, decls: map[*types.Func]*ast.FuncDecl{}}
	var names []string
	for _, file := range pass.Files {
		if name := pass.Fset.File(file.FileStart).Name(); strings.HasSuffix(name, "_test.go") {
			inv.Files, inv.Dir, names = append(inv.Files, file), filepath.Dir(name), append(names, filepath.Base(name))
		}
	}
	if len(inv.Files) == 0 {
		return inv
	}
	if len(inv.Files) == len(pass.Files) && strings.HasSuffix(pass.Pkg.Name(), "_test") {
		inv.Path = strings.TrimSuffix(inv.Path, "_test")
	}
	inv.ModuleDir = inv.Path
	if pass.Module != nil {
		inv.Module = pass.Module.Path
		inv.ModuleDir = path.Clean("./" + strings.TrimPrefix(inv.Path, pass.Module.Path))
	}
	inv.filesByPos = slices.SortedFunc(slices.Values(inv.Files), func(a, b *ast.File) int { return cmp.Compare(a.FileStart, b.FileStart) })
	inv.Root = inspector.New(inv.Files).Root()
	inv.Neighbours = sync.OnceValues(func() ([]neighbours.File, error) { return neighbours.Read(inv.Dir, names) })
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				if fn, ok := inv.info.Defs[decl.Name].(*types.Func); ok {
					inv.decls[fn] = decl
				}
			}
		}
	}

	inv.addFunctions()
	inv.addSuites(pass.Pkg)
	inv.addSpecs()
	for _, t := range inv.Tests {
		t.File = inv.FileOf(t.Node.Pos())
		t.Subtests = inv.subtests(t.Body.Block)
	}
	// Positions in different files depend on the order of parsing.
	slices.SortStableFunc(inv.Tests, func(a, b *Test) int {
		return cmp.Or(cmp.Compare(inv.ModuleFile(a.Node.Pos()), inv.ModuleFile(b.Node.Pos())), cmp.Compare(a.Node.Pos(), b.Node.Pos()))
	})
	inv.nests = nestTests(inv.Tests)
	return inv
}

// ModuleFile names the file that holds a position, with slashes from the module's root.
func (inv *Inventory) ModuleFile(pos token.Pos) string {
	return path.Join(inv.ModuleDir, filepath.Base(inv.fset.File(pos).Name()))
}

// MatchPath reports whether any of the settings' globs covers the file that holds a position.
func (inv *Inventory) MatchPath(globs []string, pos token.Pos) bool {
	return config.MatchPath(globs, inv.Module, inv.ModuleFile(pos))
}

// Declared returns a function of any package. It has syntax only if this one declares it.
func (inv *Inventory) Declared(fn *types.Func) Func {
	if decl := inv.decls[fn.Origin()]; decl != nil {
		return Func{Object: fn, Node: decl, Type: decl.Type, Block: decl.Body}
	}
	return Func{Object: fn}
}

// Resolve returns the function that an expression spells out or names, or the zero Func.
func (inv *Inventory) Resolve(e ast.Expr) Func {
	if lit, ok := ast.Unparen(e).(*ast.FuncLit); ok {
		return Func{Node: lit, Type: lit.Type, Block: lit.Body}
	}
	if fn, ok := inv.object(e).(*types.Func); ok {
		return inv.Declared(fn)
	}
	return Func{}
}

// object returns what a name, qualified or not, refers to.
func (inv *Inventory) object(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return inv.info.Uses[e]
	case *ast.SelectorExpr:
		return inv.info.Uses[e.Sel]
	}
	return nil
}
