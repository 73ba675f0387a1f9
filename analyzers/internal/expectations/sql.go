package expectations

import (
	"go/ast"
	"go/types"
	"strings"
)

// sql reads what go-sqlmock and pgxmock share: m.ExpectExec(sql).WithArgs(…).WillReturnResult(…).
// It returns nil for any other call.
func (r *reader) sql(library Library, call site) *Expectation {
	method, ok := strings.CutPrefix(call.callee.Name(), "Expect")
	if !ok || call.receiver == nil || method == "ationsWereMet" {
		return nil
	}
	e := r.add(library, call.cursor, r.sqlMock(call.receiver), method)
	e.Count = Count{Min: 1, Max: 1}
	if (method == "Query" || method == "Exec" || method == "Prepare") && len(call.Args) > 0 {
		e.Statement = call.Args[len(call.Args)-1]
	}
	r.follow(e, call, (*reader).sqlLink)
	return e
}

// sqlParent returns the ExpectPrepare or ExpectBatch that a receiver stands for.
func (r *reader) sqlParent(receiver ast.Expr) (*ast.CallExpr, ast.Expr) {
	call, ok := r.checks.Origin(receiver).(*ast.CallExpr)
	if !ok {
		return nil, nil
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || r.info.Selections[selector] == nil || !isExpected(r.info.TypeOf(call)) {
		return nil, nil
	}
	if parent, mock := r.sqlParent(selector.X); parent != nil {
		return parent, mock
	}
	return call, selector.X
}

func (r *reader) sqlMock(receiver ast.Expr) Mock {
	if _, mock := r.sqlParent(receiver); mock != nil {
		return r.mock(mock)
	}
	return r.mock(receiver)
}

func isExpected(t types.Type) bool { return member(t, "WillReturnError") != nil }

func (r *reader) sqlLink(e *Expectation, call site) bool {
	switch name := call.callee.Name(); {
	case strings.HasPrefix(name, "Expect"):
		return false
	case name == "WithArgs":
		r.arguments(e, call, call.Args, (*reader).sqlMatch)
	case strings.HasPrefix(name, "WillReturn"), name == "WillPanic":
		e.Returns = append(e.Returns, call.Args...)
	case name == "Maybe":
		e.Count.Min = 0
	case name == "Times":
		count := r.exactly(call.CallExpr, call.Args[0])
		if e.Count.Min == 0 { // after Maybe
			count.Min = 0
		}
		e.Count.set(count)
	}
	return true
}

func (r *reader) sqlMatch(arg ast.Expr) (Match, ast.Expr) {
	if member(r.info.TypeOf(arg), "Match") == nil {
		return Equal, arg
	}
	if call, ok := r.checks.Origin(arg).(*ast.CallExpr); ok && r.calleeName(call) == "AnyArg" {
		return Anything, nil
	}
	return Custom, nil
}
