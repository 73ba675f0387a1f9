package inventory

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"
	"unicode"
	"unicode/utf8"

	"testlint/analyzers/internal/facts"
)

// addFunctions lists what the go command itself runs.
func (inv *Inventory) addFunctions() {
	for _, file := range inv.Files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				inv.addFunction(decl)
			case *ast.GenDecl:
				inv.addVariables(decl)
			}
		}
	}
}

func (inv *Inventory) addFunction(decl *ast.FuncDecl) {
	fn, ok := inv.info.Defs[decl.Name].(*types.Func)
	if !ok || decl.Recv != nil || decl.Body == nil {
		return
	}
	switch name := fn.Name(); {
	case name == "init":
		inv.Fixtures = append(inv.Fixtures, &Fixture{Name: name, Kind: Initialiser, Node: decl, Body: inv.Declared(fn)})
	case name == "TestMain" && takes(fn, "testing.M"):
		inv.Fixtures = append(inv.Fixtures, &Fixture{Name: name, Kind: Main, Node: decl, Body: inv.Declared(fn)})
	case isTestName(name) && takes(fn, "testing.T"):
		inv.Tests = append(inv.Tests, &Test{Name: name, Runner: name, Node: decl, At: decl.Name, Body: inv.Declared(fn)})
	}
}

func (inv *Inventory) addVariables(decl *ast.GenDecl) {
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		if spec := spec.(*ast.ValueSpec); len(spec.Values) > 0 {
			name := spec.Names[len(spec.Names)-1].Name
			inv.Fixtures = append(inv.Fixtures, &Fixture{Name: name, Kind: Initialiser, Node: spec})
		}
	}
}

// isTestName follows the go command: Test is a test, and Testify is not.
func isTestName(name string) bool {
	rest, ok := strings.CutPrefix(name, "Test")
	next, _ := utf8.DecodeRuneInString(rest)
	return ok && !unicode.IsLower(next)
}

func takes(fn *types.Func, typeName string) bool {
	params := fn.Signature().Params()
	if params.Len() != 1 {
		return false
	}
	named := facts.Named(params.At(0).Type())
	return named != nil && facts.Name(named.Obj()) == typeName
}

// subtests finds the calls of Run that are written in a block.
func (inv *Inventory) subtests(block *ast.BlockStmt) []*Subtest {
	if block == nil {
		return nil
	}
	var found []*Subtest
	ast.Inspect(block, func(n ast.Node) bool {
		call, ok := n.(*ast.CallExpr)
		if !ok || len(call.Args) != 2 || !startsSubtest(inv.object(call.Fun)) {
			return true
		}
		sub := &Subtest{Call: call, Body: inv.Resolve(call.Args[1])}
		sub.Name, _ = inv.Text(call.Args[0])
		if sub.Body.Object == nil {
			sub.Subtests = inv.subtests(sub.Body.Block)
		}
		found = append(found, sub)
		return false
	})
	return found
}

func startsSubtest(callee types.Object) bool {
	if callee == nil || callee.Name() != "Run" {
		return false
	}
	name := facts.Name(callee)
	return name == "testing.T.Run" || name == suitePackage+".Suite.Run"
}

// IsRunner reports whether a function belongs to a test framework, and only runs tests or gives
// access to them. None of these fails a test on its own account, but for the methods that say so.
func IsRunner(fn types.Object) bool {
	if fn.Pkg() == nil {
		return false
	}
	switch path := fn.Pkg().Path(); path {
	case "testing", "testing/synctest":
		return true
	case suitePackage:
		return fn.Name() == "T" || fn.Name() == "Run"
	default:
		return IsGinkgo(path)
	}
}

// Text returns the value of a constant string.
func (inv *Inventory) Text(e ast.Expr) (string, bool) {
	if value := inv.info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	return "", false
}
