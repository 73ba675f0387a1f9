package expectations

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

func isGomock(pkg *types.Package) bool {
	return pkg != nil && (pkg.Path() == "go.uber.org/mock/gomock" || pkg.Path() == "github.com/golang/mock/gomock")
}

// gomock reads m.EXPECT().Method(args), typed or not.
func (r *reader) gomock(call site) {
	if !r.records(call, isGomock) {
		return
	}
	mock := r.mock(call.receiver)
	mock.Type = member(r.info.TypeOf(call.receiver), "mock").Type()
	e := r.add(Gomock, call.cursor, mock, call.callee.Name())
	e.Count = Count{Min: 1, Max: 1}
	r.arguments(e, call, call.Args, (*reader).gomockMatch)
	r.follow(e, call, (*reader).gomockLink)
}

func (r *reader) gomockLink(e *Expectation, call site) bool {
	switch call.callee.Name() {
	case "Return":
		e.Returns = call.Args
	case "Do", "DoAndReturn", "SetArg":
		e.Actions = append(e.Actions, call.Args[len(call.Args)-1])
	case "After":
		e.Order = call.CallExpr
	case "AnyTimes":
		e.Count.set(Count{Max: Unlimited, Written: call.CallExpr})
	case "Times":
		e.Count.set(r.exactly(call.CallExpr, call.Args[0]))
	case "MinTimes": // It lifts a maximum of one.
		count := r.exactly(call.CallExpr, call.Args[0])
		if count.Max = e.Count.Max; count.Max == 1 {
			count.Max = Unlimited
		}
		e.Count.set(count)
	case "MaxTimes": // It drops a minimum of one.
		count := r.exactly(call.CallExpr, call.Args[0])
		if count.Min = e.Count.Min; count.Min == 1 {
			count.Min = 0
		}
		e.Count.set(count)
	}
	return true
}

func (r *reader) gomockMatch(arg ast.Expr) (Match, ast.Expr) {
	if call, ok := r.checks.Origin(arg).(*ast.CallExpr); ok {
		if fn := typeutil.Callee(r.info, call); fn != nil && isGomock(fn.Pkg()) {
			switch fn.Name() {
			case "Any":
				return Anything, nil
			case "Eq":
				return Equal, call.Args[0]
			case "AssignableToTypeOf":
				return TypeOf, call.Args[0]
			case "Len":
				return Length, call.Args[0]
			}
		}
	}
	if member(r.info.TypeOf(arg), "Matches") != nil {
		return Custom, nil
	}
	return Equal, arg
}
