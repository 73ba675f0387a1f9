package hermetic

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"testlint/cmd/testlint/internal/survey"
)

// source is the test files of a directory, on their way to an overlay. No edit moves a line.
type source struct {
	files    map[string]*file
	names    map[place][]declaration
	selected map[string]bool     // names after a dot
	embedded map[string]bool     // names of embedded types
	methods  map[string][]string // the receivers of each method name
}

type file struct {
	content []byte
	edits   map[int]edit // by offset
}

// An edit replaces a name, and may add a declaration at the end of the file.
type edit struct{ from, to, appendix string }

// A declaration is a name that may declare a test.
type declaration struct {
	kind     kind
	name     string
	receiver string
	offset   int
}

type kind int

const (
	function kind = iota
	method
	spec
)

var (
	entryPoint = regexp.MustCompile(`^(Test|Example|Fuzz|Benchmark)(\P{Ll}|$)`)
	specNode   = regexp.MustCompile(`^F?(It|Specify|Entry|DescribeTable)$`)
)

func readSource(dir string) (*source, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	s := &source{map[string]*file{}, map[place][]declaration{}, map[string]bool{}, map[string]bool{}, map[string][]string{}}
	for _, entry := range entries {
		if entry.IsDir() || !strings.HasSuffix(entry.Name(), "_test.go") || strings.ContainsAny(entry.Name()[:1], "._") {
			continue
		}
		name := filepath.Join(dir, entry.Name())
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		// A file that does not parse is either out of the build, or go test will say so.
		fset := token.NewFileSet()
		if syntax, err := parser.ParseFile(fset, name, content, parser.SkipObjectResolution); err == nil {
			s.files[name] = &file{content, map[int]edit{}}
			s.index(fset, syntax)
		}
	}
	return s, nil
}

func (s *source) index(fset *token.FileSet, syntax *ast.File) {
	add := func(at token.Pos, id *ast.Ident, kind kind, receiver string) {
		pos := fset.PositionFor(at, false)
		key := place{pos.Filename, pos.Line}
		s.names[key] = append(s.names[key], declaration{kind, id.Name, receiver, fset.PositionFor(id.Pos(), false).Offset})
	}
	for n := range ast.Preorder(syntax) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv.NumFields() == 1 {
				receiver := lastName(n.Recv.List[0].Type).Name
				s.methods[n.Name.Name] = append(s.methods[n.Name.Name], receiver)
				add(n.Name.Pos(), n.Name, method, receiver)
			} else if entryPoint.MatchString(n.Name.Name) && n.Type.TypeParams == nil {
				add(n.Name.Pos(), n.Name, function, "")
			}
		case *ast.CallExpr:
			if id := lastName(n.Fun); specNode.MatchString(id.Name) {
				add(n.Fun.Pos(), id, spec, "")
			}
		case *ast.SelectorExpr:
			s.selected[n.Sel.Name] = true
		case *ast.StructType:
			for _, field := range n.Fields.List {
				if field.Names == nil {
					s.embedded[lastName(field.Type).Name] = true
				}
			}
		}
	}
}

// lastName returns the T of T, *T, pkg.T or T[X]. Its name is empty for anything else.
func lastName(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.StarExpr:
		return lastName(e.X)
	case *ast.IndexExpr:
		return lastName(e.X)
	case *ast.IndexListExpr:
		return lastName(e.X)
	}
	return &ast.Ident{}
}

// hide keeps a test from running, and reports whether it could.
func (s *source) hide(t *survey.Test) (hidden bool) {
	for _, d := range s.names[placeOf(t)] {
		switch edits := s.files[t.File].edits; {
		case d.kind == function && t.IsFunction() && d.name == t.Name:
			edits[d.offset], hidden = hideFunction(d.name), true
		case d.kind == method && strings.HasSuffix(t.Name, "."+d.name):
			// A caller would not compile, and a method that this one overrides would take its turn.
			if s.selected[d.name] || slices.ContainsFunc(s.methods[d.name], func(r string) bool { return r != d.receiver && s.embedded[r] }) {
				return false
			}
			edits[d.offset] = edit{d.name, "leftOut" + d.name, ""}
			return true
		case d.kind == spec && !t.IsFunction():
			edits[d.offset], hidden = edit{d.name, "P" + strings.TrimPrefix(d.name, "F"), ""}, true // Ginkgo's "pending"
		}
	}
	return hidden
}

// hideFunction turns a function into a variable, which other tests can call and go test does not look for.
func hideFunction(name string) edit {
	return edit{name, "leftOut" + name, fmt.Sprintf("\nvar %s = leftOut%[1]s\n", name)}
}

// hideOthers hides the test functions that the survey does not know, and
// with everything also the examples, fuzz targets and benchmarks.
func (s *source) hideOthers(known []*survey.Test, everything bool) {
	type key struct{ file, name string }
	surveyed := map[key]bool{}
	for _, t := range known {
		surveyed[key{t.File, t.Name}] = true
	}
	for at, declarations := range s.names {
		for _, d := range declarations {
			if d.kind == function && d.name != "TestMain" && !surveyed[key{at.file, d.name}] && (everything || strings.HasPrefix(d.name, "Test")) {
				s.files[at.file].edits[d.offset] = hideFunction(d.name)
			}
		}
	}
}

// edited returns the content of the files that have edits.
func (s *source) edited() map[string][]byte {
	contents := map[string][]byte{}
	for name, f := range s.files {
		if len(f.edits) == 0 {
			continue
		}
		var out, appendix []byte
		done := 0
		for _, offset := range slices.Sorted(maps.Keys(f.edits)) {
			e := f.edits[offset]
			out, appendix = append(append(out, f.content[done:offset]...), e.to...), append(appendix, e.appendix...)
			done = offset + len(e.from)
		}
		contents[name] = slices.Concat(out, f.content[done:], appendix)
	}
	return contents
}
