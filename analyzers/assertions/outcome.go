package assertions

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/facts"
	"testlint/analyzers/internal/inventory"
	"testlint/analyzers/internal/prose"
)

// An outcome is what a test without checks has in hand, and could have checked.
// A crash test has nothing, or only what came of hostile input. A forgotten check leaves more behind.
type outcome int

const (
	nothing outcome = iota
	change          // of an object, a recorder or a mock that the test holds
	result          // a value that it drops, prints, or compares to no effect
)

// outcomeOf returns the best that any call in some code gives.
func (s *source) outcomeOf(code []inspector.Cursor) (best outcome) {
	prints := slices.ContainsFunc(code, s.printsValue)
	records := slices.ContainsFunc(code, s.hasRecorder)
	for _, root := range code {
		for call, at := range nodes[*ast.CallExpr](root) {
			_, callee := s.callee(call)
			if s.endsInHelper(call, callee, at) {
				return result
			}
			if !s.isSubject(callee, at) || !s.hasOrdinaryInput(call, at) || s.inSweep(at) {
				continue
			}
			switch returns := s.returnsValue(call); {
			case returns && (prints || discarded(at) || s.keepsData(at) && s.inModule(callee) && !s.feedsSubject(at)):
				return result
			case records || s.changesSubject(call, callee):
				best = change
			}
		}
	}
	return best
}

// endsInHelper reports whether a function ends by handing the test to another package's helper, as if that checked.
func (s *source) endsInHelper(call *ast.CallExpr, callee types.Object, at inspector.Cursor) bool {
	_, more := at.Parent().NextSibling()
	return role(at) == edge.ExprStmt_X && !more && packageOf(callee) != "" && !s.inTestFiles(callee) && !s.underTest(callee) &&
		!inventory.IsRunner(callee) && packageOf(callee) != "testing/synctest" &&
		slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return checks.IsTest(s.info.TypeOf(arg)) })
}

// isSubject reports whether a call may be what a test is about, and not its scaffolding or tear-down.
func (s *source) isSubject(callee types.Object, at inspector.Cursor) bool {
	if packageOf(callee) == "" || s.inTestFiles(callee) || s.mocks.At(at.Node().(*ast.CallExpr)) != nil || role(at) == edge.DeferStmt_Call {
		return false
	}
	if inventory.IsRunner(callee) || discarded(at) && tearDown.matches(prose.Spaced(callee.Name())) {
		return false
	}
	if s.underTest(callee) {
		return true
	}
	// Of the standard library, a test goes through these to reach its subject.
	first, _, _ := strings.Cut(packageOf(callee), "/")
	standard := !strings.Contains(first, ".") && (s.Inventory.Module == "std" || !s.inModule(callee))
	return !standard || drivers.matches(facts.Name(callee))
}

var drivers = compile(`^encoding/\w+\.(Unm|M)arshal|^net/http\.(Client\.)?(Do|Get|Post\w*)$|\.ServeHTTP$`)

// hasOrdinaryInput reports whether the test could know what a call should give. It does not care where all input
// is hostile. And what it only shows of a function without parameters tends to differ from machine to machine.
func (s *source) hasOrdinaryInput(call *ast.CallExpr, at inspector.Cursor) bool {
	if len(call.Args) > 0 {
		return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return !s.isHostile(arg) })
	}
	if receiver := checks.Receiver(s.info, call); receiver != nil {
		return !s.isBlank(receiver)
	}
	sig, ok := s.info.TypeOf(call.Fun).Underlying().(*types.Signature)
	_, user := s.callee(asExpr(at.Parent().Node()))
	return discarded(at) || s.inTestFiles(user) || ok && sig.Variadic()
}

// isHostile reports whether a value is nil, huge, or bytes that are no text.
func (s *source) isHostile(e ast.Expr) bool {
	e = s.unconverted(s.checks.Origin(s.unconverted(e)))
	if text, ok := s.Inventory.Text(e); ok {
		return !utf8.ValidString(text) || strings.ContainsRune(text, 0)
	}
	tv := s.info.Types[e]
	if tv.Value != nil && tv.Value.Kind() == constant.Int {
		return contains(e, func(id *ast.Ident) bool { return packageOf(s.info.Uses[id]) == "math" }) ||
			contains(e, func(op *ast.BinaryExpr) bool { return op.Op == token.SHL })
	}
	if lit, ok := e.(*ast.CompositeLit); ok {
		return len(lit.Elts) > 0 && types.Identical(tv.Type, types.NewSlice(types.Typ[types.Byte]))
	}
	_, callee := s.callee(e)
	return tv.IsNil() || packageOf(callee) != "" && slices.Contains([]string{"strings.Repeat", "bytes.Repeat"}, facts.Name(callee))
}

// isBlank reports whether a receiver is a nil pointer, on which there is nothing to do but survive.
func (s *source) isBlank(receiver ast.Expr) bool {
	stores := s.checks.Stores(s.checks.Variable(receiver))
	if len(stores) == 1 && role(stores[0]) == edge.ValueSpec_Names && isPointer(s.info.TypeOf(receiver)) {
		if value, _ := checks.Assigned(stores[0]); value == nil {
			return true
		}
	}
	return s.info.Types[s.unconverted(s.checks.Origin(receiver))].IsNil()
}

// inSweep reports whether a call that is a statement is repeated by a counting loop, or for each pair of two lists.
func (s *source) inSweep(at inspector.Cursor) bool {
	loops := 0
	for loop := range at.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) {
		loops++
		if over, ok := loop.Node().(*ast.RangeStmt); !ok || isBasic(s.info.TypeOf(over.X), types.IsInteger) {
			loops++
		}
	}
	return loops > 1 && discarded(at)
}

// returnsValue is false for a call without results, and for a method that returns its receiver to chain calls.
func (s *source) returnsValue(call *ast.CallExpr) bool {
	tv, receiver := s.info.Types[call], checks.Receiver(s.info, call)
	if tv.IsVoid() || receiver == nil {
		return !tv.IsVoid()
	}
	chains := (isPointer(tv.Type) || types.IsInterface(tv.Type)) && types.AssignableTo(s.info.TypeOf(receiver), tv.Type)
	return !chains || types.AssignableTo(types.Typ[types.Int], tv.Type) // Any receiver fits in any.
}

// keepsData reports whether a call gives an answer that the test keeps. The error of subject, _ := New() is set-up's.
func (s *source) keepsData(at inspector.Cursor) bool {
	t := s.info.TypeOf(at.Node().(ast.Expr))
	results, ok := t.(*types.Tuple)
	if !ok {
		return isData(t)
	}
	assign, _ := at.Parent().Node().(*ast.AssignStmt)
	for i := range results.Len() {
		if isData(results.At(i).Type()) && (assign == nil || types.ExprString(assign.Lhs[i]) != "_") {
			return true
		}
	}
	return false
}

func (s *source) inModule(obj types.Object) bool {
	return s.underTest(obj) || strings.HasPrefix(packageOf(obj)+"/", s.Inventory.Module+"/")
}

// isData tells an answer from an object that the test only goes on to use.
func isData(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Basic, *types.Slice, *types.Map, *types.Array:
		return true
	}
	return checks.IsError(t)
}

// feedsSubject reports whether a value is written as a part of the input of the package under test.
func (s *source) feedsSubject(at inspector.Cursor) bool {
	for outer := range at.Parent().Enclosing((*ast.CallExpr)(nil), (*ast.BlockStmt)(nil)) {
		call, ok := outer.Node().(*ast.CallExpr)
		if !ok {
			break
		}
		if _, callee := s.callee(call); s.underTest(callee) {
			return true
		}
	}
	return false
}

// changesSubject reports whether a call stores into an object that was properly made.
// On a zero value, the point is that it is usable at all.
func (s *source) changesSubject(call *ast.CallExpr, callee types.Object) bool {
	receiver := checks.Receiver(s.info, call)
	if receiver == nil || !s.mutates(callee) {
		return false
	}
	if stores := s.checks.Stores(s.checks.Variable(receiver)); len(stores) == 1 && role(stores[0]) == edge.ValueSpec_Names {
		value, _ := checks.Assigned(stores[0])
		return value != nil
	}
	return true
}

// printsValue reports whether code logs or prints a value, or logs under a condition.
func (s *source) printsValue(code inspector.Cursor) bool {
	for call, at := range nodes[*ast.CallExpr](code) {
		_, callee := s.callee(call)
		if packageOf(callee) == "" || !printing.matches(facts.Name(callee)) || s.underTest(callee) {
			continue
		}
		if len(checks.Guards(at)) > 0 || slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return s.info.Types[arg].Value == nil }) {
			return true
		}
	}
	return false
}

var printing = compile(`^(fmt|log)\.Print|^testing\.\w+\.Log`)

// hasRecorder reports whether code has a mock, or a variable that collects output.
func (s *source) hasRecorder(code inspector.Cursor) bool {
	return len(s.mocks.Within(code.Node())) > 0 || contains(code.Node(), func(id *ast.Ident) bool {
		v, ok := s.info.Defs[id].(*types.Var)
		return ok && !v.IsField() && facts.Named(v.Type()) != nil && slices.Contains(recorders, facts.Name(facts.Named(v.Type()).Obj()))
	})
}

var recorders = []string{"bytes.Buffer", "strings.Builder", "net/http/httptest.ResponseRecorder"}
