package checks

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"testlint/analyzers/internal/facts"
)

// gotestShapes are the assertions of gotest.tools, and the comparisons of the same names.
var gotestShapes = map[string]shape{
	"Assert":        unary(True),
	"Check":         unary(True),
	"NilError":      unary(Nil),
	"Nil":           unary(Nil),
	"Equal":         gotFirst(Equal),
	"DeepEqual":     gotFirst(Equivalent),
	"Len":           gotFirst(Len),
	"Contains":      gotFirst(Contains),
	"ErrorIs":       gotFirst(ErrorIs),
	"Error":         gotFirst(ErrorText),
	"ErrorContains": gotFirst(ErrorText),
}

func fromGotest(obj types.Object, pkg string) bool {
	return pathOf(obj) == "gotest.tools/v3/"+pkg || pathOf(obj) == "gotest.tools/"+pkg
}

func (r *reader) gotestTools(c *Check) bool {
	if !fromGotest(c.Callee, "assert") || len(c.Call.Args) < 2 || !IsHandle(r.info.TypeOf(c.Call.Args[0])) {
		return false
	}
	args, s := c.Call.Args[1:], gotestShapes[c.Callee.Name()]
	values := min(max(s.Got, s.Want), len(args))
	if s.Relation == Other || s.Relation == Equivalent { // DeepEqual takes options, and no message.
		values = len(args)
	}
	c.Handle, c.Operands, c.Message = c.Call.Args[0], args[:values], args[values:]
	c.Claim = s.claim(c.Callee, args)
	if s.Relation != True {
		return true
	}
	if call, callee := r.called(args[0]); fromGotest(callee, "assert/cmp") {
		c.Claim = gotestShapes[callee.Name()].claim(callee, call.Args)
	} else if t := r.info.TypeOf(args[0]); IsError(t) {
		c.Relation = Nil
	} else if _, ok := t.Underlying().(*types.Basic); !ok {
		c.Relation = Other
	}
	return true
}

// quicktestShapes are the checkers, with the actual value as their first argument.
var quicktestShapes = map[string]shape{
	"IsTrue":         unary(True),
	"IsFalse":        unary(True).not(),
	"IsNil":          unary(Nil),
	"IsNotNil":       unary(Nil).not(),
	"Equals":         gotFirst(Equal),
	"DeepEquals":     gotFirst(Equivalent),
	"ContentEquals":  gotFirst(Equivalent),
	"HasLen":         gotFirst(Len),
	"Contains":       gotFirst(Contains),
	"StringContains": gotFirst(Contains),
	"SliceContains":  gotFirst(Contains),
	"ErrorIs":        gotFirst(ErrorIs),
	"ErrorMatches":   gotFirst(ErrorText),
}

const (
	quicktest        = "github.com/frankban/quicktest" // Assert(t, got, Equals, want)
	genericQuicktest = "github.com/go-quicktest/qt"    // Assert(t, Equals(got, want))
)

func (r *reader) quicktest(c *Check) bool {
	path, args := pathOf(c.Callee), c.Call.Args
	if path != quicktest && path != genericQuicktest || c.Callee.Name() != "Assert" && c.Callee.Name() != "Check" || len(args) < 2 {
		return false
	}
	if c.Handle = Receiver(r.info, c.Call); c.Handle == nil {
		c.Handle, args = args[0], args[1:]
	}
	values := slices.IndexFunc(args, func(arg ast.Expr) bool {
		named := facts.Named(r.info.TypeOf(arg))
		return named != nil && facts.Name(named.Obj()) == path+".Comment"
	})
	if values < 0 {
		values = len(args)
	}
	c.Operands, c.Message = args[:values], args[values:]
	if path == genericQuicktest {
		c.Claim = r.checker(path, args[0], nil)
	} else if values >= 2 {
		c.Claim = r.checker(path, args[1], slices.Concat(args[:1], args[2:values]))
	}
	return true
}

func (r *reader) checker(path string, checker ast.Expr, args []ast.Expr) Claim {
	call, obj := r.called(checker)
	switch e := ast.Unparen(checker).(type) {
	case *ast.Ident:
		obj = r.info.Uses[e]
	case *ast.SelectorExpr:
		obj = r.info.Uses[e.Sel]
	}
	switch {
	case pathOf(obj) != path:
		return Claim{}
	case call != nil && obj.Name() == "Not":
		return r.checker(path, call.Args[0], args).not()
	case call != nil && path == genericQuicktest:
		args = call.Args
	}
	return quicktestShapes[obj.Name()].claim(obj, args)
}

var isShapes = map[string]shape{"Fail": {Relation: Fail}, "True": unary(True), "NoErr": unary(Nil), "Equal": gotFirst(Equivalent)}

func (r *reader) is(c *Check) bool {
	s, ok := isShapes[c.Callee.Name()]
	if !ok || !strings.HasPrefix(facts.Name(c.Callee), "github.com/matryer/is.I.") {
		return false
	}
	c.Handle, c.Operands, c.Claim = Receiver(r.info, c.Call), c.Call.Args, s.claim(c.Callee, c.Call.Args)
	return true
}
