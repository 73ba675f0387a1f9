package effects

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strings"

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
	slices.SortFunc(f.edits, func(a, b analysis.TextEdit) int { return int(a.Pos - b.Pos) })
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
		case *ast.BlockStmt:
			f.undoings(n, t)
		case *ast.AssignStmt:
			if blank, ok := n.Lhs[0].(*ast.Ident); ok && blank.Name == "_" && len(n.Lhs) == 1 {
				f.statement(n, n.Rhs[0], t)
			}
		}
		_, isLiteral := n.(*ast.FuncLit)
		return !isLiteral
	})
}

func (f *envFixer) callee(e ast.Expr) string {
	if call, ok := e.(*ast.CallExpr); ok {
		if callee := typeutil.StaticCallee(f.TypesInfo, call); callee != nil {
			return facts.Name(callee)
		}
	}
	return ""
}

func (f *envFixer) rewritable(e ast.Expr, t types.Object) bool {
	needed, goVersion := since[f.callee(e)], f.TypesInfo.FileVersions[f.test.File]
	if needed == "" || t == nil || goVersion != "" && version.Compare(goVersion, needed) < 0 {
		return false
	}
	_, visible := f.Pkg.Scope().Innermost(e.Pos()).LookupParent(t.Name(), e.Pos())
	return visible == t
}

func (f *envFixer) statement(statement ast.Stmt, e ast.Expr, t types.Object) {
	if f.rewritable(e, t) {
		method := t.Name() + strings.TrimPrefix(f.callee(e), "os")
		f.edits = append(f.edits, analysis.TextEdit{Pos: statement.Pos(), End: e.(*ast.CallExpr).Fun.End(), NewText: []byte(method)})
	}
}

// undoings removes a deferred os.Unsetenv that comes straight after the os.Setenv which it undoes.
func (f *envFixer) undoings(block *ast.BlockStmt, t types.Object) {
	for i := 1; i < len(block.List); i++ {
		set, isCall := block.List[i-1].(*ast.ExprStmt)
		undo, isDefer := block.List[i].(*ast.DeferStmt)
		if !isCall || !isDefer || f.callee(set.X) != "os.Setenv" || f.callee(undo.Call) != "os.Unsetenv" || !f.rewritable(set.X, t) {
			continue
		}
		key := undo.Call.Args[0]
		if f.TypesInfo.Types[key].Value == nil || types.ExprString(key) != types.ExprString(set.X.(*ast.CallExpr).Args[0]) {
			continue
		}
		// The whole line goes, unless it holds something else.
		file := f.Fset.File(undo.Pos())
		line := file.PositionFor(undo.Pos(), false).Line
		if start := file.LineStart(line); start > set.End() && line < file.LineCount() && !f.crowded(block, i, file.LineStart(line+1)) {
			f.edits = append(f.edits, analysis.TextEdit{Pos: start, End: file.LineStart(line + 1)})
		}
	}
}

// crowded reports whether anything but a block's statement lies between the one before and a position.
func (f *envFixer) crowded(block *ast.BlockStmt, i int, end token.Pos) bool {
	undo, next := block.List[i], block.Rbrace
	if i+1 < len(block.List) {
		next = block.List[i+1].Pos()
	}
	return next < end || undo.End() > end || slices.ContainsFunc(f.test.File.Comments, func(c *ast.CommentGroup) bool {
		return c.Pos() < end && f.Fset.PositionFor(c.End(), false).Line >= f.Fset.PositionFor(undo.Pos(), false).Line
	})
}
