package mocks

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/expectations"
	"testlint/analyzers/mocks/internal/scene"
)

// looksAtOutcome reports whether a check demands more of this scene than that no error occurred.
func (e subject) looksAtOutcome(s *scene.Scene, c *checks.Check) bool {
	if c.Form == checks.Helper {
		return e.mayCheck(c)
	}
	if c.Relation == checks.Nil && !c.Negated && checks.IsError(e.pass.TypesInfo.TypeOf(c.Got)) {
		return false
	}
	return !e.aboutError(c) || e.expectsError(s, c)
}

var checkName = regexp.MustCompile(`(?i)^(assert|check|verify|expect|require|ensure|compare|validate|equal|match)`)

// mayCheck tells a helper of another package that checks from one that builds, such as NewController(t).
// The checks of the test files' own helpers are part of the scene.
func (e subject) mayCheck(c *checks.Check) bool {
	if _, isFunc := c.Callee.(*types.Func); !isFunc || e.inTestFile(c.Callee) || isMockLibrary(c.Callee.Pkg()) {
		return false
	}
	if _, runsBlock := c.Operands[len(c.Operands)-1].(*ast.FuncLit); runsBlock {
		return false
	}
	_, statement := c.At.Parent().Node().(*ast.ExprStmt)
	return statement || checkName.MatchString(c.Callee.Name())
}

func isMockLibrary(pkg *types.Package) bool {
	return pkg.Path() == "github.com/stretchr/testify/mock"
}

func (e subject) inTestFile(obj types.Object) bool {
	return obj.Pkg() == e.pass.Pkg && e.pass.Inventory.FileOf(obj.Pos()) != nil
}

// aboutError reports whether a check looks at an error.
func (e subject) aboutError(c *checks.Check) bool {
	return slices.ContainsFunc(c.Operands, func(operand ast.Expr) bool {
		for node := range ast.Preorder(operand) {
			if expr, ok := node.(ast.Expr); ok && checks.IsError(e.pass.TypesInfo.TypeOf(expr)) {
				return true
			}
		}
		return false
	})
}

var errorField = regexp.MustCompile(`(?i)err|fail|panic|invalid`)

// expectsError reports whether a check of an error applies to this scene: in a table's loop, the row decides.
func (e subject) expectsError(s *scene.Scene, c *checks.Check) bool {
	row, ok := s.Row()
	if !ok || s.InFocus(c.At) {
		return true
	}
	for field, value := range row {
		if (checks.IsError(field.Type()) || errorField.MatchString(field.Name())) && !e.isZero(value) && !isNoError(value) {
			return true
		}
	}
	return false
}

// isNoError recognises a row that names its assertion, as in wantErr: assert.NoError.
func isNoError(value ast.Expr) bool {
	selector, ok := value.(*ast.SelectorExpr)
	return ok && selector.Sel.Name == "NoError"
}

// isZero reports whether an expression is nil, a zero constant or an empty literal.
func (e subject) isZero(expr ast.Expr) bool {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.UnaryExpr:
		if literal, ok := expr.X.(*ast.CompositeLit); ok {
			return e.isZero(literal)
		}
	case *ast.CompositeLit:
		return len(expr.Elts) == 0 && !checks.IsError(types.NewPointer(e.pass.TypesInfo.TypeOf(expr)))
	}
	tv := e.pass.TypesInfo.Types[expr]
	if tv.Value == nil {
		return tv.IsNil()
	}
	switch tv.Value.Kind() {
	case constant.Bool:
		return !constant.BoolVal(tv.Value)
	case constant.String:
		return constant.StringVal(tv.Value) == ""
	default:
		return constant.Sign(tv.Value) == 0
	}
}

// expectsFailureStatus reports whether a check demands an HTTP status that stands for an error.
func (e subject) expectsFailureStatus(s *scene.Scene, c *checks.Check) bool {
	if c.Want == nil || !aboutStatus.MatchString(types.ExprString(c.Got)+types.ExprString(c.Want)) {
		return false
	}
	return slices.ContainsFunc(slices.Concat(s.Origins(c.Want), s.Origins(c.Got)), func(o scene.Origin) bool { return e.isFailureStatus(o.Expr) })
}

var aboutStatus = regexp.MustCompile(`(?i)status|code`)

func (e subject) isFailureStatus(expr ast.Expr) bool {
	value := e.pass.TypesInfo.Types[expr].Value
	if value == nil || value.Kind() != constant.Int {
		return false
	}
	status, _ := constant.Int64Val(value)
	return 400 <= status && status <= 511
}

func (e subject) mayFail(stub *expectations.Expectation) bool {
	return slices.ContainsFunc(stub.Returns, func(answer ast.Expr) bool { return checks.IsError(e.pass.TypesInfo.TypeOf(answer)) })
}
