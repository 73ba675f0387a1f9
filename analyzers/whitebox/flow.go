package whitebox

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/checks"
)

// A fate is what a test does with a piece of internal state. Of several, the greatest counts.
type fate int

const (
	unused  fate = iota // at most it is printed, or locked
	checked             // it is compared
	drives              // it is set, or given to the code, or its way is lost
)

// flow follows internal state through the expressions and variables of the test files.
type flow struct {
	inside
	checks *checks.List
	known  map[flowKey]fate
}

// A flowKey is a value on its way. One that the test built itself is an expected value
// only as long as no method is called on it.
type flowKey struct {
	node  ast.Node
	built bool
}

func newFlow(p inside, list *checks.List) *flow { return &flow{p, list, map[flowKey]fate{}} }

// of returns the fate of a field's name, a variable's name or an unkeyed literal.
func (f *flow) of(use ast.Node) fate {
	at, _ := f.Inventory.Cursor(use)
	_, unkeyed := use.(*ast.CompositeLit)
	return f.follow(at, unkeyed || at.ParentEdgeKind() == edge.KeyValueExpr_Key)
}

func (f *flow) follow(at inspector.Cursor, built bool) fate {
	key := flowKey{at.Node(), built}
	if _, ok := f.known[key]; !ok {
		f.known[key] = unused // for x = append(x, ...)
		f.known[key] = f.step(at, built)
	}
	return f.known[key]
}

func (f *flow) step(at inspector.Cursor, built bool) fate {
	if check := f.checks.Around(at); check != nil && slices.ContainsFunc(check.Operands, func(e ast.Expr) bool { return e == at.Node() }) {
		return checked
	}
	kind, i := at.ParentEdge()
	switch parent := at.Parent().Node().(type) {
	case *ast.CallExpr:
		return f.call(at, parent, built)
	case *ast.AssignStmt:
		if kind == edge.AssignStmt_Lhs {
			return drives
		}
		if len(parent.Lhs) == len(parent.Rhs) {
			return f.into(built, parent.Lhs[i])
		}
		return f.into(built, parent.Lhs...)
	case *ast.ValueSpec:
		if len(parent.Names) != len(parent.Values) {
			return drives
		}
		return f.into(built, parent.Names[i])
	case *ast.RangeStmt:
		return f.into(built, parent.Key, parent.Value)
	case *ast.IfStmt, *ast.SwitchStmt:
		if len(f.checks.In(parent)) > 0 {
			return checked
		}
		return unused
	case ast.Expr:
		return f.follow(at.Parent(), built)
	default:
		return drives
	}
}

// call returns the fate of a call's receiver or argument.
func (f *flow) call(at inspector.Cursor, call *ast.CallExpr, built bool) fate {
	callee := typeutil.Callee(f.info, call)
	isArgument := at.ParentEdgeKind() == edge.CallExpr_Args
	if fn, ok := callee.(*types.Func); ok && fn.Pkg() != nil {
		switch {
		case fn.Pkg().Path() == "testing", fn.Pkg().Path() == "sync" && strings.HasSuffix(strings.ToLower(fn.Name()), "lock"):
			return unused
		case f.ofCode(fn) && isArgument, built && !isArgument:
			return drives
		}
	}
	if isArgument && slices.ContainsFunc(f.checks.In(call), func(c *checks.Check) bool { return c.Call == call }) {
		return unused // It is not an operand, so it is part of the message.
	}
	return f.follow(at.Parent(), built)
}

// into returns the fate of a value that is stored in some variables.
func (f *flow) into(built bool, targets ...ast.Expr) fate {
	worst := unused
	for _, target := range targets {
		if id, isName := target.(*ast.Ident); target == nil || isName && id.Name == "_" {
			continue
		}
		v := f.checks.Variable(target)
		if v == nil || f.ofCode(v) {
			return drives
		}
		for _, mention := range f.checks.Mentions(v) {
			if _, stores := checks.Assigned(mention); !stores {
				worst = max(worst, f.follow(mention, built))
			}
		}
	}
	return worst
}
