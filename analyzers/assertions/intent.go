package assertions

import (
	"go/ast"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/prose"
)

// A pattern is a regular expression that is compiled on first use, so that a run with nothing to do starts at once.
type pattern func() *regexp.Regexp

func compile(expression string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func (p pattern) matches(text string) bool { return p().MatchString(text) }

// vocabulary matches any of some words, which are regular expressions, in the result of prose.Spaced.
func vocabulary(alternatives ...string) pattern {
	return compile(`(^|\W)(` + strings.Join(alternatives, "|") + `)($|\W)`)
}

// comments returns the words of the comments inside a node, and of the one that ends just above it.
func (s *source) comments(node ast.Node) string {
	file := s.Inventory.FileOf(node.Pos())
	if file == nil {
		return ""
	}
	lines := s.Fset.File(node.Pos())
	var b strings.Builder
	for _, group := range file.Comments {
		if group.Pos() < node.End() && lines.Line(group.End()) >= lines.Line(node.Pos())-1 {
			b.WriteString(strings.ReplaceAll(group.Text(), "\n", " "))
		}
	}
	return prose.Spaced(b.String())
}

// titles returns the words in the names of the function, subtests and specs around a node.
func (s *source) titles(at inspector.Cursor) string {
	var names []string
	for outer := range at.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		if decl, ok := outer.Node().(*ast.FuncDecl); ok {
			names = append(names, decl.Name.Name)
		} else if call, ok := outer.Parent().Node().(*ast.CallExpr); ok && len(call.Args) > 1 {
			name, _ := s.text(call.Args[0])
			names = append(names, name)
		}
	}
	return prose.Spaced(strings.Join(names, "\n"))
}

// speaksOf reports whether the names around a node, or the comments of its function, use a vocabulary.
func (s *source) speaksOf(at inspector.Cursor, topic pattern) bool {
	return topic.matches(s.titles(at)) || topic.matches(s.comments(function(at).Node())) || s.documents(at.Node(), topic)
}

// documents reports whether the comment above the declared function around a node uses a vocabulary.
func (s *source) documents(node ast.Node, topic pattern) bool {
	decl := s.declaration(node)
	return decl != nil && topic.matches(prose.Spaced(decl.Doc.Text()))
}
