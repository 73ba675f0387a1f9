package failing

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/inventory"
)

// Facts summarises what each package's functions do with a test. A pass that calls New requires it.
var Facts = facts.Analyzer("failing", summarise)

type summary struct {
	Functions []function // those that take or return a holder
	Ambient   bool       // it can fail a spec without being given anything, as Gomega does
	Siblings  []string   // the packages of its own module that it imports
}

type function struct {
	Name    string // as by facts.LocalName
	Fails   bool
	Ambient bool // a test file declares it beside uses of Gomega
	Next    []reference
}

type reference struct{ Path, Name string }

func refer(fn *types.Func) reference { return reference{fn.Pkg().Path(), facts.LocalName(fn)} }

func ambient(path string) bool { return checks.IsGomega(path) || inventory.IsGinkgo(path) }

func summarise(pass *analysis.Pass) *summary {
	sum, s := &summary{}, newScanner(pass.TypesInfo)
	for _, file := range pass.Files {
		inTests := strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go")
		paths := imports(file)
		usesAmbient := slices.ContainsFunc(paths, ambient)
		if !inTests {
			sum.Ambient = sum.Ambient || usesAmbient
			sum.addSiblings(pass.Module, paths)
		}
		var decls []inspector.Cursor // made for the few files that need one
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || decl.Body == nil {
				continue
			}
			fn, ok := pass.TypesInfo.Defs[decl.Name].(*types.Func)
			switch {
			case !ok || inTests && decl.Recv == nil && strings.HasPrefix(fn.Name(), "Test"):
			case usesAmbient && inTests:
				sum.Functions = append(sum.Functions, function{Name: facts.LocalName(fn), Fails: true, Ambient: true})
			case s.involves(fn.Type()):
				if decls == nil {
					decls = slices.Collect(inspector.New([]*ast.File{file}).Root().Preorder((*ast.FuncDecl)(nil)))
				}
				i, _ := slices.BinarySearchFunc(decls, decl.Pos(), func(c inspector.Cursor, pos token.Pos) int { return cmp.Compare(c.Node().Pos(), pos) })
				body := decls[i].Child(decl.Body)
				sum.Functions = append(sum.Functions, s.function(fn, body))
			}
		}
	}
	return sum
}

func imports(file *ast.File) (paths []string) {
	for _, spec := range file.Imports {
		paths = append(paths, strings.Trim(spec.Path.Value, "`\""))
	}
	return paths
}

func (sum *summary) addSiblings(module *analysis.Module, paths []string) {
	for _, path := range paths {
		if module != nil && strings.HasPrefix(path+"/", module.Path+"/") && !slices.Contains(sum.Siblings, path) {
			sum.Siblings = append(sum.Siblings, path)
		}
	}
}

func (s *scanner) function(fn *types.Func, body inspector.Cursor) function {
	c := s.scan(body)
	f := function{Name: facts.LocalName(fn), Fails: c.fails}
	// A function that takes a test is test code, where a panic is a check.
	for at := range body.Preorder((*ast.Ident)(nil)) {
		if obj := s.info.Uses[at.Node().(*ast.Ident)]; obj != nil && checks.Aborts(obj) {
			f.Fails = true
		}
	}
	for _, next := range c.next {
		if ref := refer(next); !f.Fails && !slices.Contains(f.Next, ref) {
			f.Next = append(f.Next, ref)
		}
	}
	return f
}

func (sum *summary) find(name string) *function {
	if i := slices.IndexFunc(sum.Functions, func(f function) bool { return f.Name == name }); i >= 0 {
		return &sum.Functions[i]
	}
	return nil
}
