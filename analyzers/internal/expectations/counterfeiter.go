package expectations

import (
	"go/ast"
	"go/types"
	"strings"
)

// counterfeiterMethod returns the M of a fake's MSuffix.
func counterfeiterMethod(fake types.Type, name, suffix string) (string, bool) {
	method, ok := strings.CutSuffix(name, suffix)
	return method, ok && signature(fake, method) != nil && signature(fake, method+"CallCount") != nil && member(fake, method+"Stub") != nil
}

// counterfeiter reads the methods that a fake has for each M: MReturns, MCallCount and so on.
func (r *reader) counterfeiter(call site) {
	if call.receiver == nil {
		return
	}
	for _, suffix := range []string{"Returns", "ReturnsOnCall", "Calls", "CallCount", "ArgsForCall", "Args"} {
		method, ok := counterfeiterMethod(r.info.TypeOf(call.receiver), call.callee.Name(), suffix)
		if !ok {
			continue
		}
		e := r.spy(Counterfeiter, call.cursor, r.mock(call.receiver), method)
		switch suffix {
		case "Returns":
			e.Returns = call.Args
		case "ReturnsOnCall":
			e.Returns, e.Numbered = call.Args[1:], true
		case "Calls":
			r.stubFunction(e, call.Args[0])
		case "CallCount":
			e.Afterwards = true
			r.assertedCount(e, call.cursor)
		case "ArgsForCall":
			r.argsForCall(e, call)
		case "Args":
			r.recordedCalls(e, call.cursor)
		}
		return
	}
}

// argsForCall reads ctx, id := fake.MArgsForCall(i), and the checks of those variables.
func (r *reader) argsForCall(e *Expectation, call site) {
	e.Afterwards, e.Inspects = true, true
	assignment, ok := call.cursor.Parent().Node().(*ast.AssignStmt)
	if !ok || len(assignment.Lhs) == 1 {
		r.assertedArgument(e, call.cursor, 0)
		return
	}
	for i, name := range assignment.Lhs {
		if v := r.checks.Variable(name); r.checks.Only(v) != nil {
			for _, use := range r.checks.Mentions(v) {
				r.assertedArgument(e, use, i)
			}
		}
	}
}
