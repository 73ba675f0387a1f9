package checks

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/inventory"
)

// Aborts reports whether a function ends the test binary with a failure, as panic and log.Fatal do.
func Aborts(callee types.Object) bool {
	if _, ok := callee.(*types.Builtin); ok {
		return callee.Name() == "panic"
	}
	return pathOf(callee) == "log" && (strings.HasPrefix(callee.Name(), "Fatal") || strings.HasPrefix(callee.Name(), "Panic"))
}

// failure recognises a call that fails the test outright.
func (r *reader) failure(c *Check) bool {
	receiver, name := Receiver(r.info, c.Call), c.Callee.Name()
	switch {
	case receiver != nil && FailsTest(name) && (pathOf(c.Callee) == "testing" || IsHandle(r.info.TypeOf(receiver))):
		c.Handle = receiver
	case name == "Fail" && inventory.IsGinkgo(pathOf(c.Callee)):
	case Aborts(c.Callee) && len(Guards(c.At)) > 0:
	default:
		return false
	}
	c.Relation, c.Form, c.Message = Fail, Condition, c.Call.Args
	return true
}

// conditional turns a failure into the checks that its if statement or case makes.
func (r *reader) conditional(c *Check) []*Check {
	stmt := c.At.Parent()
	if _, ok := stmt.Node().(*ast.ExprStmt); !ok {
		return []*Check{c}
	}
	cond, holds, ok := branch(stmt.Parent())
	if !ok || r.leavesBefore(stmt) {
		c.Operands = switched(stmt.Parent())
		return []*Check{c}
	}
	if r.failsBefore(stmt) {
		return nil // The first failure of a branch stands for it.
	}
	var found []*Check
	for _, alternative := range split(Guard{cond.Node().(ast.Expr), holds}, token.LOR) {
		all := split(alternative, token.LAND)
		last, each := all[len(all)-1], *c
		each.At, each.Form, each.Guards, each.Operands = cond, Condition, all[:len(all)-1], []ast.Expr{alternative.Cond}
		if each.Claim = r.claim(last.Cond); last.Holds {
			each.Claim = each.not()
		}
		for _, side := range []ast.Expr{each.Got, each.Want} {
			if side != nil && side.Pos() < cond.Node().Pos() { // from diff := cmp.Diff(want, got)
				each.Operands = append(each.Operands, side)
			}
		}
		found = append(found, &each)
	}
	return found
}

func (r *reader) failsBefore(stmt inspector.Cursor) bool {
	for prev, ok := stmt.PrevSibling(); ok; prev, ok = prev.PrevSibling() {
		if s, ok := prev.Node().(*ast.ExprStmt); ok {
			if call, callee := r.called(s.X); callee != nil && r.failure(&Check{At: prev, Call: call, Callee: callee}) {
				return true
			}
		}
	}
	return false
}

// leavesBefore reports whether an earlier statement of the block may jump past this one.
func (r *reader) leavesBefore(stmt inspector.Cursor) bool {
	for prev, ok := stmt.PrevSibling(); ok; prev, ok = prev.PrevSibling() {
		for range prev.Preorder((*ast.ReturnStmt)(nil), (*ast.BranchStmt)(nil)) {
			return true
		}
	}
	return false
}

// switched returns what decides that a case of a switch with a tag is taken.
func switched(block inspector.Cursor) []ast.Expr {
	if clause, ok := block.Node().(*ast.CaseClause); ok {
		if s, ok := block.Parent().Parent().Node().(*ast.SwitchStmt); ok && s.Tag != nil {
			return append([]ast.Expr{s.Tag}, clause.List...)
		}
	}
	return nil
}

// branch returns the condition that leads into a block or case, and the value that it has there.
func branch(block inspector.Cursor) (cond inspector.Cursor, holds, ok bool) {
	switch kind, _ := block.ParentEdge(); kind {
	case edge.IfStmt_Body, edge.IfStmt_Else:
		return block.Parent().ChildAt(edge.IfStmt_Cond, -1), kind == edge.IfStmt_Body, true
	default:
	}
	if clause, ok := block.Node().(*ast.CaseClause); ok && len(clause.List) == 1 {
		if s, ok := block.Parent().Parent().Node().(*ast.SwitchStmt); ok && s.Tag == nil {
			return block.ChildAt(edge.CaseClause_List, 0), true, true
		}
	}
	return cond, false, false
}

// Guards returns the conditions of the branches around a node in its function, innermost first.
// A case that is no plain condition gives a Guard without one.
func Guards(at inspector.Cursor) (guards []Guard) {
	for outer := range at.Enclosing() {
		if cond, holds, ok := branch(outer); ok {
			if !cond.Contains(at) {
				guards = append(guards, split(Guard{cond.Node().(ast.Expr), holds}, token.LAND)...)
			}
			continue
		}
		switch outer.Node().(type) {
		case *ast.FuncLit:
			return guards
		case *ast.CaseClause, *ast.CommClause:
			guards = append(guards, Guard{})
		}
	}
	return guards
}

// split returns the parts of which all (LAND) or any (LOR) must be met for a guard to be.
func split(g Guard, op token.Token) []Guard {
	switch e := ast.Unparen(g.Cond).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return split(Guard{e.X, !g.Holds}, op)
		}
	case *ast.BinaryExpr:
		if (e.Op == token.LAND || e.Op == token.LOR) && (e.Op == op) == g.Holds {
			return slices.Concat(split(Guard{e.X, g.Holds}, op), split(Guard{e.Y, g.Holds}, op))
		}
	}
	return []Guard{g}
}

const goCmp = "github.com/google/go-cmp/cmp"

// predicates are the functions whose result is true if their claim holds.
var predicates = map[string]shape{
	"reflect.DeepEqual": gotFirst(Equal),
	"bytes.Equal":       gotFirst(Equivalent),
	"slices.Equal":      gotFirst(Equivalent),
	"maps.Equal":        gotFirst(Equivalent),
	"strings.EqualFold": gotFirst(Equivalent),
	"errors.Is":         gotFirst(ErrorIs),
	"strings.Contains":  gotFirst(Contains),
	"strings.HasPrefix": gotFirst(Contains),
	"strings.HasSuffix": gotFirst(Contains),
	"bytes.Contains":    gotFirst(Contains),
	"slices.Contains":   gotFirst(Contains),

	goCmp + ".Equal":                                 gotFirst(Equivalent),
	testifyAssert + ".ObjectsAreEqual":               wantFirst(Equal),
	testifyAssert + ".ObjectsAreEqualValues":         wantFirst(Equivalent),
	testifyAssert + ".ObjectsExportedFieldsAreEqual": wantFirst(Equivalent),
}

// claim returns what it means that a boolean expression is true.
func (r *reader) claim(cond ast.Expr) Claim {
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return r.claim(e.X).not()
		}
	case *ast.BinaryExpr:
		switch e.Op {
		case token.EQL:
			return r.equality(e.X, e.Y)
		case token.NEQ:
			return r.equality(e.X, e.Y).not()
		case token.LSS, token.GEQ:
			return Claim{Relation: Less, Negated: e.Op == token.GEQ, Got: e.X, Want: e.Y}
		case token.GTR, token.LEQ:
			return Claim{Relation: Greater, Negated: e.Op == token.LEQ, Got: e.X, Want: e.Y}
		default:
		}
	case *ast.CallExpr:
		if _, callee := r.called(e); callee != nil {
			if s, ok := r.predicate(callee); ok {
				return s.claim(callee, e.Args)
			}
		}
	}
	return Claim{Relation: True, Got: cond}
}

// predicate also knows the test files' own one-line wrappers of a comparison.
func (r *reader) predicate(callee types.Object) (shape, bool) {
	if s, ok := predicates[facts.Name(callee)]; ok {
		return s, true
	}
	fn, _ := callee.(*types.Func)
	decl, ok := r.decls[fn]
	if !ok {
		return shape{}, false
	}
	if body := decl.Node().(*ast.FuncDecl).Body; body != nil && len(body.List) == 1 {
		if ret, ok := body.List[0].(*ast.ReturnStmt); ok && len(ret.Results) == 1 {
			if call, inner := r.called(ret.Results[0]); inner != nil {
				if s, ok := predicates[facts.Name(inner)]; ok {
					return r.shapeOf(s.claim(inner, call.Args), fn.Signature())
				}
			}
		}
	}
	return shape{}, false
}

func (r *reader) equality(x, y ast.Expr) Claim {
	if tv := r.info.Types[x]; tv.IsNil() || tv.Value != nil && r.info.Types[y].Value == nil {
		x, y = y, x
	}
	want := r.info.Types[y]
	if want.IsNil() {
		return Claim{Relation: Nil, Got: x}
	}
	if want.Value != nil && want.Value.Kind() == constant.String && constant.StringVal(want.Value) == "" {
		if call, callee := r.called(r.Origin(x)); callee != nil && facts.Name(callee) == goCmp+".Diff" {
			return wantFirst(Equivalent).claim(callee, call.Args)
		}
	}
	return Claim{Relation: Equal, Got: x, Want: y}
}
