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
type pattern struct{ compiled func() *regexp.Regexp }

func compile(expression string) *pattern {
	return &pattern{sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })}
}

func (p *pattern) matches(text string) bool { return p.compiled().MatchString(text) }

// vocabulary matches any of some words, which are regular expressions, in the result of prose.Spaced.
func vocabulary(alternatives ...string) *pattern {
	return compile(`(^|\W)(` + strings.Join(alternatives, "|") + `)($|\W)`)
}

// comments returns the words of the comments inside a node, and of the one that ends just above it.
func (s *source) comments(node ast.Node) string {
	lines := s.Fset.File(node.Pos())
	above := lines.LineStart(max(1, lines.PositionFor(node.Pos(), false).Line-1))
	var b strings.Builder
	for _, group := range s.Inventory.Comments(above, node.End()) {
		b.WriteString(strings.ReplaceAll(group.Text(), "\n", " "))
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
			name, _ := s.Inventory.Text(call.Args[0])
			names = append(names, name)
		}
	}
	return prose.Spaced(strings.Join(names, "\n"))
}

// A topicIn asks whether a function speaks of something.
type topicIn struct {
	topic    *pattern
	function inspector.Cursor
}

// speaksOf reports whether the names around a node, or the comments of its function, use a vocabulary.
func (s *source) speaksOf(at inspector.Cursor, topic *pattern) bool {
	return s.topics.Get(topicIn{topic, function(at)}, func(in topicIn) bool {
		return topic.matches(s.titles(in.function)) || topic.matches(s.comments(in.function.Node())) || s.documents(at.Node(), topic)
	})
}

// documents reports whether the comment above the declared function around a node uses a vocabulary.
func (s *source) documents(node ast.Node, topic *pattern) bool {
	decl := s.declaration(node)
	return decl != nil && topic.matches(prose.Spaced(decl.Doc.Text()))
}
