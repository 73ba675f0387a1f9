package checks

import (
	"go/ast"
	"strings"
)

var conveyShapes = map[string]shape{
	"BeTrue":     unary(True),
	"BeFalse":    unary(True).not(),
	"BeNil":      unary(Nil),
	"BeEmpty":    unary(Empty),
	"Equal":      gotFirst(Equivalent),
	"Resemble":   gotFirst(Equivalent),
	"HaveLength": gotFirst(Len),
}

// goconvey recognises So(got, ShouldEqual, want).
func (r *reader) goconvey(c *Check) bool {
	args := c.Call.Args
	if c.Callee.Name() != "So" || pathOf(c.Callee) != "github.com/smartystreets/goconvey/convey" || len(args) < 2 {
		return false
	}
	c.Operands = append([]ast.Expr{args[0]}, args[2:]...)
	name, _ := args[1].(*ast.Ident)
	if qualified, ok := args[1].(*ast.SelectorExpr); ok {
		name = qualified.Sel
	}
	if by := r.info.Uses[name]; strings.HasPrefix(pathOf(by), "github.com/smarty") {
		c.Claim = negatable(conveyShapes, strings.TrimPrefix(by.Name(), "Should")).claim(by, c.Operands)
	}
	return true
}
