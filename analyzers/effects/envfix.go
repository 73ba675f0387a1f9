package effects

import (
	"go/ast"
	"go/types"
	"go/version"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/rule"
)

// since gives the Go version in which testing.T gained a method that restores what os's function changes.
var since = map[string]string{"os.Setenv": "go1.17", "os.Chdir": "go1.24"}

// envFix rewrites os.Setenv and os.Chdir to the methods of t, in a test whose finding is at such a call.
// Those methods panic in a parallel test, and return no error to look at.
func envFix(pass *rule.Pass, s *subject, at ast.Node) *analysis.SuggestedFix {
	if s.test == nil || s.test.Framework != inventory.Testing || s.likely.Parallel || s.likely.Bounded {
		return nil
	}
	f := &envFixer{Pass: pass, test: s.test}
	f.function(s.test.Body, s.test.Subtests)
	for _, edit := range f.edits {
		if edit.Pos <= at.Pos() && at.Pos() < edit.End {
			return &analysis.SuggestedFix{Message: "Use the methods of testing.T", TextEdits: f.edits}
		}
	}
	return nil
}

type envFixer struct {
	*rule.Pass
	test  *inventory.Test
	edits []analysis.TextEdit
}

// function sees to the statements that a test or subtest runs itself. In a
// closure or a deferred call, the change may be the one that restores.
func (f *envFixer) function(fn inventory.Func, subtests []*inventory.Subtest) {
	for _, sub := range subtests {
		if sub.Body.Object == nil && sub.Body.Block != nil {
			f.function(sub.Body, sub.Subtests)
		}
	}
	if fn.Type.Params.NumFields() != 1 || len(fn.Type.Params.List[0].Names) != 1 {
		return
	}
	t := f.TypesInfo.Defs[fn.Type.Params.List[0].Names[0]]
	ast.Inspect(fn.Block, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ExprStmt:
			f.statement(n, n.X, t)
		case *ast.AssignStmt:
			if blank, ok := n.Lhs[0].(*ast.Ident); ok && blank.Name == "_" && len(n.Lhs) == 1 {
				f.statement(n, n.Rhs[0], t)
			}
		}
		_, isLiteral := n.(*ast.FuncLit)
		return !isLiteral
	})
}

func (f *envFixer) statement(statement ast.Stmt, e ast.Expr, t types.Object) {
	call, ok := e.(*ast.CallExpr)
	if !ok || t == nil {
		return
	}
	callee := typeutil.StaticCallee(f.TypesInfo, call)
	if callee == nil || since[facts.Name(callee)] == "" {
		return
	}
	goVersion := f.TypesInfo.FileVersions[f.test.File]
	_, visible := f.Pkg.Scope().Innermost(call.Pos()).LookupParent(t.Name(), call.Pos())
	if visible == t && (goVersion == "" || version.Compare(goVersion, since[facts.Name(callee)]) >= 0) {
		f.edits = append(f.edits, analysis.TextEdit{Pos: statement.Pos(), End: call.Fun.End(), NewText: []byte(t.Name() + "." + callee.Name())})
	}
}
