package effects

import (
	"go/ast"
	"go/build/constraint"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/inventory"
)

// saysIntegration finds the words in a name, in any case style. An acceptance test of a Terraform provider is TestAccX.
var saysIntegration = regexp.MustCompile(`(?i:integration|e2e|end_?to_?end|acceptance)|^TestAcc[A-Z_]`)

// marks tells integration tests by what is written on and around them.
type marks struct {
	config.Integration
	names []*regexp.Regexp
}

func newMarks(settings config.Integration) *marks {
	m := &marks{Integration: settings, names: []*regexp.Regexp{saysIntegration}}
	for _, name := range settings.Names {
		m.names = append(m.names, regexp.MustCompile(name)) // The settings have been validated.
	}
	return m
}

func (m *marks) apply(inv *inventory.Inventory, info *types.Info, subjects []*subject) {
	files := map[*ast.File]bool{}
	for _, file := range inv.Files {
		files[file] = saysIntegration.MatchString(inv.ModuleFile(file.Package)) || inv.MatchPath(m.Paths, file.Package) || m.tagged(file)
	}
	unit := false
	for _, s := range subjects {
		words := []string{s.name, s.runner}
		if s.test != nil {
			words = append(words, labels(info, s.test)...)
		}
		s.marked = files[inv.FileOf(s.node.Pos())] || slices.ContainsFunc(words, m.named)
		unit = unit || s.test != nil && !s.marked
	}
	for _, s := range subjects { // What sets up only integration tests is one of them.
		s.marked = s.marked || !unit && len(inv.Tests) > 0
	}
}

func (m *marks) named(name string) bool {
	return name != "" && slices.ContainsFunc(m.names, func(re *regexp.Regexp) bool { return re.MatchString(name) })
}

// tagged reports whether a file's build constraint asks for a tag of integration tests.
func (m *marks) tagged(file *ast.File) bool {
	for _, group := range file.Comments {
		for _, c := range group.List {
			if c.Pos() > file.Package {
				return false
			}
			if expr, err := constraint.Parse(strings.TrimSpace(c.Text)); err == nil && m.asksFor(expr) {
				return true
			}
		}
	}
	return false
}

func (m *marks) asksFor(expr constraint.Expr) bool {
	switch expr := expr.(type) {
	case *constraint.TagExpr:
		return saysIntegration.MatchString(expr.Tag) || slices.Contains(m.Tags, expr.Tag)
	case *constraint.AndExpr:
		return m.asksFor(expr.X) || m.asksFor(expr.Y)
	case *constraint.OrExpr:
		return m.asksFor(expr.X) || m.asksFor(expr.Y)
	}
	return false
}

// labels returns the constants given to the decorators of a spec and its containers, as in Label("e2e").
func labels(info *types.Info, t *inventory.Test) []string {
	spec, ok := t.Node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	var words []string
	for _, call := range append(slices.Clone(t.Containers), spec) {
		for _, arg := range call.Args {
			if decorator, ok := arg.(*ast.CallExpr); ok && strings.HasSuffix(types.TypeString(info.TypeOf(arg), nil), "Labels") {
				for _, label := range decorator.Args {
					if v := info.Types[label].Value; v != nil {
						words = append(words, constant.StringVal(v))
					}
				}
			}
		}
	}
	return words
}
