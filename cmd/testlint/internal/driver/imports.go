package driver

import (
	"bytes"
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"testlint/cmd/testlint/internal/cache"
	"testlint/cmd/testlint/internal/driver/internal/outline"
)

// An outlined unit is what importers see of it.
type outlined struct {
	files   [][]byte
	sum     cache.Key      // of the cache entry
	checked *types.Package // set if the outline was made in this run
}

func outlineKey(source cache.Key) cache.Key { return source.With("outline") }

// separator parts a cache entry: a key for the types that the outline imports, then its files. No Go source has one.
var separator = []byte{0}

func (u *unit) loadOutline() (*outlined, error) {
	key, err := u.key()
	if err != nil {
		return nil, err
	}
	if entry, ok := u.cache.Get(outlineKey(key)); ok {
		return &outlined{files: bytes.Split(entry, separator)[1:], sum: cache.Sum(entry)}, nil
	}
	o, err := u.makeOutline()
	if err != nil {
		// The whole source gives the true error, or else the types that only cgo knows.
		if o, err = u.wholeAsOutline(); err != nil {
			return nil, err
		}
	}
	var imported cache.Key
	for _, pkg := range o.checked.Imports() {
		if dep := u.imported(pkg.Path()); dep != nil {
			types, err := dep.typesKey()
			if err != nil {
				return nil, err
			}
			imported = imported.And(types)
		}
	}
	entry := bytes.Join(append([][]byte{fmt.Appendf(nil, "%x", imported)}, o.files...), separator)
	o.sum = cache.Sum(entry)
	u.cache.Put(outlineKey(key), entry)
	return o, nil
}

func (u *unit) makeOutline() (*outlined, error) {
	sources, err := u.read(slices.Concat(u.files, u.pkg.CgoFiles))
	if err != nil {
		return nil, err
	}
	files, err := outline.Of(sources, func(path string) string {
		if dep := u.imported(path); dep != nil {
			return dep.pkg.Name
		}
		return path
	})
	if err != nil {
		return nil, err
	}
	checked, err := u.checkOutline(files, newView(nil))
	return &outlined{files: files, checked: checked}, err
}

func (u *unit) wholeAsOutline() (*outlined, error) {
	if _, err := u.check(); err != nil {
		return nil, err
	}
	names, err := u.compiledFiles()
	if err != nil {
		return nil, err
	}
	files, err := u.read(names)
	if err != nil {
		return nil, err
	}
	checked, err := u.checkOutline(files, newView(nil))
	return &outlined{files: files, checked: checked}, err
}

func (u *unit) read(names []string) ([][]byte, error) {
	sources := make([][]byte, len(names))
	for i, name := range names {
		var err error
		if sources[i], err = u.graph.ReadFile(u.pkg, name); err != nil {
			return nil, err
		}
	}
	return sources, nil
}

func (u *unit) checkOutline(files [][]byte, v *view) (*types.Package, error) {
	c := &checked{unit: u, fset: token.NewFileSet()}
	c.fset.AddFile("", 1<<30, 0) // so that no position here is also one in an importer's files
	for _, src := range files {
		if err := c.parse("", src, 0); err != nil {
			return nil, err
		}
	}
	err := c.typeCheck(v)
	return c.own, err
}

func (u *unit) loadTypes() (*types.Package, error) {
	o, err := u.outline()
	if err != nil {
		return nil, err
	}
	if o.checked != nil {
		return o.checked, nil
	}
	return u.checkOutline(o.files, newView(nil))
}

// A view is the packages as one unit sees them. All units share the same, except that p_test sees
// p with its in-package tests, and so needs its own copy of each package that depends on p.
type view struct {
	subject *unit // p with its in-package tests, or nil
	copies  map[*unit]*types.Package
}

func newView(subject *unit) *view { return &view{subject, map[*unit]*types.Package{}} }

func (v *view) shares(u *unit) bool { return v.subject == nil || !u.pkg.Reaches(v.subject.pkg) }

func (v *view) types(u *unit) (*types.Package, error) {
	switch {
	case v.shares(u):
		return u.types()
	case u.pkg == v.subject.pkg:
		return v.subject.types()
	case v.copies[u] != nil:
		return v.copies[u], nil
	}
	o, err := u.outline()
	if err != nil {
		return nil, err
	}
	v.copies[u], err = u.checkOutline(o.files, v)
	return v.copies[u], u.fail(err)
}
