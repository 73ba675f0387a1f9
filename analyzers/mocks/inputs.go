package mocks

import (
	"go/ast"
	"go/types"
	"index/suffixarray"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/mocks/internal/scene"
)

// inputs are the values that a test gives to the code: as arguments, in fields, or as a stub's answers.
type inputs struct {
	constants map[string]bool    // as by constant.Value.ExactString
	texts     *suffixarray.Index // all, with a NUL between them
	variables map[*types.Var]bool
}

func (in inputs) hasText(text string) bool {
	return text == "" && len(in.texts.Bytes()) > 0 || len(in.texts.Lookup([]byte(text), 1)) > 0
}

func (e subject) inputsOf(s *scene.Scene) inputs { return e.inputs.Get(s, e.findInputs) }

func (e subject) findInputs(s *scene.Scene) inputs {
	in := inputs{constants: map[string]bool{}, variables: map[*types.Var]bool{}}
	var texts []byte
	var add func(ast.Expr)
	add = func(expr ast.Expr) {
		for _, leaf := range e.leaves(s, expr) {
			if value := e.pass.TypesInfo.Types[leaf].Value; value != nil {
				in.constants[value.ExactString()] = true
				if text, ok := e.text(leaf); ok {
					texts = append(append(texts, text...), 0)
				}
			} else if v := s.Variable(leaf); !in.variables[v] {
				in.variables[v] = true
				for _, value := range s.Values(v) {
					add(value.Expr)
				}
			}
		}
	}
	for _, stub := range s.Expectations {
		for _, answer := range slices.Concat(stub.Returns, stub.Actions) {
			add(answer)
		}
	}
	for _, at := range s.Nodes {
		if e.isGiven(s, at) {
			add(at.Node().(ast.Expr))
		}
	}
	in.texts = suffixarray.New(texts)
	return in
}

// isGiven reports whether an expression is an argument or a field of code outside the test files.
func (e subject) isGiven(s *scene.Scene, at inspector.Cursor) bool {
	switch kind, i := at.ParentEdge(); kind {
	case edge.CallExpr_Args:
		call := at.Parent().Node().(*ast.CallExpr)
		if e.pass.TypesInfo.Types[call.Fun].IsType() || isTextTool(e.calleeOf(call)) || len(s.Functions(call.Fun)) > 0 {
			return false
		}
		if _, literal := at.Node().(*ast.FuncLit); literal || e.isCheck(call) {
			return false
		}
	case edge.KeyValueExpr_Value:
		if field := s.Variable(at.Parent().Node().(*ast.KeyValueExpr).Key); field == nil || e.inTestFile(field) {
			return false
		}
	case edge.AssignStmt_Rhs:
		field := s.Variable(at.Parent().Node().(*ast.AssignStmt).Lhs[i])
		return field != nil && !e.inTestFile(field)
	default:
		return false
	}
	for outer := range at.Enclosing((*ast.CallExpr)(nil)) {
		if expectations.Of(e.pass.Pass).At(outer.Node().(*ast.CallExpr)) != nil {
			return false
		}
	}
	check := checks.Of(e.pass.Pass).Around(at)
	return check == nil || check.Want != at.Node()
}

func (e subject) isCheck(call *ast.CallExpr) bool {
	return slices.ContainsFunc(checks.Of(e.pass.Pass).In(call), func(c *checks.Check) bool { return c.Call == call && c.Form != checks.Helper })
}

// isTextTool reports whether a function only prepares a test's text or starts a subtest.
func isTextTool(name string) bool {
	return name == "regexp.QuoteMeta" || name == "fmt.Sprintf" || strings.HasPrefix(name, "testing.") || strings.HasPrefix(name, "github.com/onsi/")
}

// leaves returns the constants and the variables that an expression is made of.
func (e subject) leaves(s *scene.Scene, expr ast.Expr) (found []ast.Expr) {
	if expr == nil {
		return nil
	}
	ast.Inspect(expr, func(node ast.Node) bool {
		expr, ok := node.(ast.Expr)
		if !ok {
			return true
		}
		if pair, ok := expr.(*ast.KeyValueExpr); ok {
			found = append(found, e.leaves(s, pair.Value)...)
			return false
		}
		if e.pass.TypesInfo.Types[expr].Value != nil || s.Variable(expr) != nil {
			found = append(found, expr)
			return false
		}
		return true
	})
	return found
}
