// Package stdlib is the table that stands for code which the analysis does not read: the
// standard library, and the libraries that assert, mock and run tests. table/README.md gives the format.
package stdlib

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

//go:embed table/*.txt
var files embed.FS

// A section holds the entries of some packages.
type section map[string]func() *Entry

type index struct {
	sections  map[string]section // by import path
	libraries []string           // the paths outside the standard library; /... covers all below
}

var table = sync.OnceValue(func() *index {
	t := &index{sections: map[string]section{}}
	names, _ := fs.Glob(files, "table/*.txt") // The files are embedded, so neither call can fail.
	for _, name := range names {
		text, _ := files.ReadFile(name)
		t.read(strings.ReplaceAll(string(text), "\n\t", " "))
	}
	return t
})

func (t *index) read(text string) {
	var current section
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			current = section{}
			for path := range strings.FieldsSeq(strings.Trim(line, "[]")) {
				if t.sections[path] = current; !Standard(path) {
					t.libraries = append(t.libraries, path)
				}
			}
		default:
			names, source, _ := strings.Cut(line, " =")
			entry := sync.OnceValue(func() *Entry { return parse(source) })
			for name := range strings.FieldsSeq(names) {
				current[name] = entry
			}
		}
	}
}

// roots are the first elements of the standard library's import paths.
// A user's module may have no dot in its path either.
var roots = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug embed encoding
	errors expvar flag fmt go hash html image index internal io iter log maps math mime net os path plugin reflect
	regexp runtime slices sort strconv strings structs sync syscall testing text time unicode unique unsafe vendor weak`)

// Standard reports whether a package belongs to the standard library.
func Standard(path string) bool {
	root, _, _ := strings.Cut(path, "/")
	_, found := slices.BinarySearch(roots, root)
	return found
}

// Covers reports whether the table stands for a package. A library's own tests see its code.
func Covers(path, module string) bool {
	own := module != "" && Within(path, module)
	return !own && (path == "" || Standard(path) || table().section(path) != nil)
}

// Within reports whether an import path is root, or lies below it.
func Within(path, root string) bool {
	rest, ok := strings.CutPrefix(path, root)
	return ok && (rest == "" || rest[0] == '/')
}

func (t *index) section(path string) section {
	if s, ok := t.sections[path]; ok || Standard(path) {
		return s
	}
	for _, library := range t.libraries {
		if root, ok := strings.CutSuffix(library, "/..."); ok && Within(path, root) {
			return t.sections[library]
		}
	}
	return nil
}

// Lookup returns the entry of a function, variable or Type.Method, or nil.
func Lookup(path, name string) *Entry {
	s := table().section(path)
	if len(s) == 0 {
		return nil
	}
	entry := s[name]
	if typ, method, ok := strings.Cut(name, "."); ok && entry == nil {
		if entry = s["*."+method]; entry == nil {
			entry = s[typ+".*"]
		}
	}
	if entry == nil {
		entry = s["*"]
	}
	if entry == nil {
		return nil
	}
	return entry()
}

// Entries returns every entry, by package and name.
func Entries() map[string]map[string]*Entry {
	all := map[string]map[string]*Entry{}
	for path, s := range table().sections {
		all[path] = map[string]*Entry{}
		for name, entry := range s {
			all[path][name] = entry()
		}
	}
	return all
}
