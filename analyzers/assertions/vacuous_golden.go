package assertions

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/checks"
	"testlint/analyzers/internal/facts"
)

var (
	writeFile = []string{"os.WriteFile", "io/ioutil.WriteFile"}
	readFile  = []string{"os.ReadFile", "io/ioutil.ReadFile"}
)

func (s *source) rewrittenGolden(c *checks.Check) fault {
	if !isEquality(c) {
		return fault{}
	}
	for _, sides := range [][2]ast.Expr{{c.Want, c.Got}, {c.Got, c.Want}} {
		read, callee := s.callee(s.content(sides[0]))
		if callee == nil || !slices.Contains(readFile, facts.Name(callee)) || s.underTest(callee) {
			continue
		}
		for write, at := range nodes[*ast.CallExpr](function(c.At)) {
			if _, callee := s.callee(write); callee == nil || !slices.Contains(writeFile, facts.Name(callee)) || write.Pos() > read.Pos() || s.underTest(callee) {
				continue
			}
			if len(write.Args) == 3 && s.same(write.Args[0], read.Args[0]) && s.same(s.content(write.Args[1]), s.content(sides[1])) &&
				s.alwaysBefore(at, c.At) && !s.actsBetween(c, write.End(), read.Pos()) {
				return fault{
					show(read.Args[0]) + " is rewritten with the actual value just before it is compared",
					"write the file only when a flag such as -update is set",
				}
			}
		}
	}
	return fault{}
}

// content follows variables and conversions to where some bytes or text came from.
func (s *source) content(e ast.Expr) ast.Expr {
	for {
		next := s.unconverted(s.checks.Origin(e))
		if next == e {
			return e
		}
		e = next
	}
}

// alwaysBefore reports whether nothing but a constant can keep an earlier node from running when a later one does.
func (s *source) alwaysBefore(earlier, later inspector.Cursor) bool {
	shared := checks.Guards(later)
	return function(earlier) == function(later) && !slices.ContainsFunc(checks.Guards(earlier), func(g checks.Guard) bool {
		if g.Cond == nil {
			return true
		}
		value := s.info.Types[g.Cond].Value
		return !slices.Contains(shared, g) && (value == nil || (value.String() == "true") != g.Holds)
	})
}
