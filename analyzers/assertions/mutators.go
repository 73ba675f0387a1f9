package assertions

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/facts"
)

// mutators is the summary of a package: its methods that change their receiver.
type mutators struct{ Names []string }

var mutatorFacts = facts.Analyzer("mutators", findMutators)

// storing matches the standard library's methods that change a value kept in a field.
var storing = compile(`^(sync/atomic\.\w+|sync\.Map|container/list\.List|bytes\.Buffer|strings\.Builder)\.(Store|Add|Swap|Delete|Push|Remove|Write)`)

func findMutators(pass *analysis.Pass) *mutators {
	var found []*types.Func
	callers := map[*types.Func][]*types.Func{} // of a method, on their own receiver
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || decl.Recv == nil || decl.Body == nil {
				continue
			}
			method, ok := pass.TypesInfo.Defs[decl.Name].(*types.Func)
			if !ok || !isPointer(method.Signature().Recv().Type()) {
				continue
			}
			writes, callees := readMethod(pass.TypesInfo, method.Signature().Recv(), decl.Body)
			if writes {
				found = append(found, method)
			}
			for _, callee := range callees {
				callers[callee] = append(callers[callee], method)
			}
		}
	}
	summary := &mutators{}
	for i := 0; i < len(found); i++ {
		summary.Names = append(summary.Names, facts.LocalName(found[i]))
		found = append(found, callers[found[i]]...)
		delete(callers, found[i])
	}
	slices.Sort(summary.Names)
	summary.Names = slices.Compact(summary.Names)
	return summary
}

// readMethod reports whether a method stores into its receiver, and which other methods it calls on it.
func readMethod(info *types.Info, receiver *types.Var, body *ast.BlockStmt) (writes bool, callees []*types.Func) {
	isReceiver := func(e ast.Expr) bool {
		id, ok := e.(*ast.Ident)
		return ok && info.Uses[id] == receiver
	}
	inReceiver := func(e ast.Expr) bool { return !isReceiver(e) && isReceiver(base(e)) }
	for n := range ast.Preorder(body) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			writes = writes || slices.ContainsFunc(n.Lhs, inReceiver)
		case *ast.IncDecStmt:
			writes = writes || inReceiver(n.X)
		case *ast.CallExpr:
			switch callee := typeutil.Callee(info, n).(type) {
			case *types.Builtin:
				writes = writes || (callee.Name() == "delete" || callee.Name() == "clear") && inReceiver(n.Args[0])
			case *types.Func:
				if on := checks.Receiver(info, n); isReceiver(on) {
					callees = append(callees, callee.Origin())
				} else if on != nil && inReceiver(on) {
					writes = writes || storing.matches(facts.Name(callee))
				}
			}
		}
	}
	return writes, callees
}

// base returns the x of x.f[i].g.
func base(e ast.Expr) ast.Expr {
	for {
		switch outer := ast.Unparen(e).(type) {
		case *ast.SelectorExpr:
			e = outer.X
		case *ast.IndexExpr:
			e = outer.X
		case *ast.StarExpr:
			e = outer.X
		default:
			return outer
		}
	}
}

// mutates reports whether a method of the package under test changes its receiver.
func (s *source) mutates(method types.Object) bool {
	summary := s.mutators.Get(method.Pkg(), func(pkg *types.Package) *mutators {
		summary := s.ResultOf[mutatorFacts].(*facts.Index[mutators]).Package(pkg.Path())
		if summary == nil && pkg == s.Pkg { // The standard library has no summaries.
			return findMutators(s.Pass.Pass)
		}
		return cmp.Or(summary, &mutators{})
	})
	_, found := slices.BinarySearch(summary.Names, facts.LocalName(method))
	return found
}
