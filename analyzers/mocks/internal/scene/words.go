package scene

import (
	"go/ast"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"

	"testlint/analyzers/internal/prose"
)

// Speaks reports whether the scene says a word that matches: in the name of its file or test,
// in a title, in a comment or in the message of a check.
func (s *Scene) Speaks(pattern *regexp.Regexp) bool {
	if s.words == nil {
		file := s.index.inv.ModuleFile(s.Test.Node.Pos())
		texts := slices.Concat([]string{path.Base(file), path.Base(s.index.inv.Path)}, s.TitleWords(), s.comments())
		for _, check := range s.Checks {
			for _, message := range check.Message {
				texts = append(texts, s.index.text(message))
			}
		}
		s.words = slices.Compact(slices.Sorted(slices.Values(prose.Words(strings.Join(texts, " ")))))
	}
	return s.topics.Get(pattern, func(*regexp.Regexp) bool { return slices.ContainsFunc(s.words, pattern.MatchString) })
}

// TitleWords returns the words in the names of the test and of the scene's subtests and rows.
func (s *Scene) TitleWords() []string {
	if s.titleWords != nil {
		return s.titleWords
	}
	words := prose.Words(s.Test.Name)
	for _, at := range s.Nodes {
		if title := s.index.title(at); title != "" {
			words = append(words, prose.Words(title)...)
		}
	}
	s.titleWords = slices.Compact(slices.Sorted(slices.Values(words)))
	return s.titleWords
}

var titleField = regexp.MustCompile(`(?i)^((test|case|tc)_?)?(name|desc|description|title|scenario|about|case|summary|reason|msg|doc)$`)

// title returns what a subtest or a row is called, or "".
func (x *Index) title(at inspector.Cursor) string {
	if kind := x.parts[at.Node()]; kind == subtest {
		return x.text(at.Node().(*ast.ExprStmt).X.(*ast.CallExpr).Args[0])
	} else if kind != row {
		return ""
	}
	if pair, ok := at.Node().(*ast.KeyValueExpr); ok {
		return x.text(pair.Key)
	}
	for field, value := range x.fields(rowLiteral(at)) {
		if titleField.MatchString(field.Name()) {
			return x.text(value.Node().(ast.Expr))
		}
	}
	return ""
}

// Place names where a position in a test file is, without a line: the file, the function and the titles.
func (s *Scene) Place(pos token.Pos) string {
	parts := []string{s.index.inv.ModuleFile(pos)}
	at, ok := s.index.inv.ExprAt(pos)
	if !ok {
		return parts[0]
	}
	for outer := range at.Enclosing() {
		name := s.index.title(outer)
		if decl, ok := outer.Node().(*ast.FuncDecl); ok {
			name = decl.Name.Name
		}
		if name != "" {
			parts = slices.Insert(parts, 1, name)
		}
	}
	return strings.Join(parts, " > ")
}

// comments returns those in the scene's code, and those just above a part of it.
func (s *Scene) comments() (texts []string) {
	for _, at := range s.Nodes {
		file := s.index.inv.FileOf(at.Node().Pos())
		if _, ok := s.index.comments[file]; !ok {
			s.index.comments[file] = ast.NewCommentMap(s.index.fset, file, file.Comments)
		}
		groups := s.index.comments[file][at.Node()]
		if _, spec := at.Node().(*ast.CallExpr); spec && s.isRoot[at.Node()] {
			groups = slices.Concat(groups, s.index.comments[file][at.Parent().Node()])
		}
		for _, group := range groups {
			texts = append(texts, group.Text())
		}
	}
	return texts
}

func (x *Index) text(e ast.Expr) string {
	text, _ := x.inv.Text(e)
	return text
}
