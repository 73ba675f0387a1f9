// Package neighbours reads the test files that share a package's directory and that its
// pass never sees: the other half of the test binary (p or p_test), and files that build
// constraints exclude. It is the only code of the analyzers that reads from disk.
package neighbours

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A File is an unseen test file, parsed but not type-checked.
type File struct {
	Name   string // without the directory
	Syntax *ast.File
}

// Read returns the test files of dir other than those named in seen.
// An error means "cannot tell".
func Read(dir string, seen []string) ([]File, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []File
	for _, entry := range entries {
		name := entry.Name()
		hidden := strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".")
		if hidden || !strings.HasSuffix(name, "_test.go") || slices.Contains(seen, name) {
			continue
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, File{name, syntax})
	}
	return files, nil
}

// Mentions reports whether an identifier with that name occurs in the node.
func Mentions(node ast.Node, name string) bool {
	for n := range ast.Preorder(node) {
		if id, ok := n.(*ast.Ident); ok && id.Name == name {
			return true
		}
	}
	return false
}
