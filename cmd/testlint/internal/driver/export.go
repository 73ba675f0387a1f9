package driver

import (
	"bytes"
	"fmt"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/gcexportdata"

	"testlint/cmd/testlint/internal/cache"
)

// An export is a unit's types as importers see them. They get them from export
// data even when it was made in this run, so that the cache cannot change an answer.
type export struct {
	mentions []*unit // the packages whose types occur in data
	data     []byte
	sum      cache.Key      // of the cache entry
	decoded  *types.Package // set if making the export had to decode it
}

func exportKey(source cache.Key) cache.Key { return source.With("export") }

// loadExport reads or makes an entry: a line with the mentions' paths, one with a key of their types, and the data.
func (u *unit) loadExport() (*export, error) {
	key, err := u.key()
	if err != nil {
		return nil, err
	}
	if entry, ok := u.cache.Get(exportKey(key)); ok {
		lines := bytes.SplitN(entry, []byte("\n"), 3)
		e := &export{data: lines[2], sum: cache.Sum(entry)}
		for path := range strings.FieldsSeq(string(lines[0])) {
			e.mentions = append(e.mentions, u.units[u.graph.Lookup(path)])
		}
		return e, nil
	}

	e, err := u.makeExport()
	if err != nil {
		return nil, err
	}
	var paths []string
	var mentioned cache.Key
	for _, dep := range e.mentions {
		types, err := dep.typesKey()
		if err != nil {
			return nil, err
		}
		paths, mentioned = append(paths, dep.path()), mentioned.And(types)
	}
	entry := append(fmt.Appendf(nil, "%s\n%x\n", strings.Join(paths, " "), mentioned), e.data...)
	e.sum = cache.Sum(entry)
	u.cache.Put(exportKey(key), entry)
	return e, nil
}

func (u *unit) makeExport() (*export, error) {
	c, err := u.checkOutline()
	if err != nil {
		// The whole source gives the true error, or else the types that only cgo knows.
		if c, err = u.check(); err != nil {
			return nil, err
		}
	}
	var data bytes.Buffer
	// Without positions, the data stays the same when lines move.
	if err := gcexportdata.Write(&data, nil, c.own); err != nil {
		return nil, err
	}
	// Decoding is how to learn which packages the data mentions.
	visible := map[string]*types.Package{}
	for _, direct := range c.own.Imports() {
		for _, indirect := range direct.Imports() {
			visible[indirect.Path()] = indirect
		}
	}
	for _, direct := range c.own.Imports() {
		if direct.Scope().Len() > 0 { // not the stand-in for a blank import
			visible[direct.Path()] = direct
		}
	}
	e := &export{data: data.Bytes()}
	if e.decoded, err = e.decode(u, visible); err != nil {
		return nil, err
	}
	for _, pkg := range e.decoded.Imports() {
		e.mentions = append(e.mentions, u.units[u.graph.Lookup(pkg.Path())])
	}
	return e, nil
}

// decode only reads the visible packages, which are complete, so many may share them.
func (e *export) decode(u *unit, visible map[string]*types.Package) (*types.Package, error) {
	return gcexportdata.Read(bytes.NewReader(e.data), token.NewFileSet(), visible, u.path())
}

// link decodes the export against the mentioned packages' types.
func (e *export) link(u *unit, typesOf func(*unit) (*types.Package, error)) (*types.Package, error) {
	visible := make(map[string]*types.Package, len(e.mentions)+1)
	for _, dep := range e.mentions {
		pkg, err := typesOf(dep)
		if err != nil {
			return nil, err
		}
		visible[dep.path()] = pkg
	}
	return e.decode(u, visible)
}

func (u *unit) loadTypes() (*types.Package, error) {
	e, err := u.export()
	if err != nil {
		return nil, err
	}
	if e.decoded != nil {
		return e.decoded, nil
	}
	return e.link(u, func(dep *unit) (*types.Package, error) { return dep.types() })
}

// A view is the packages as one unit sees them. All units share the same, except that p_test sees
// p with its in-package tests, and so needs its own copy of each package that depends on p.
type view struct {
	subject *unit // p with its in-package tests, or nil
	copies  map[*unit]*types.Package
}

func (v *view) types(u *unit) (*types.Package, error) {
	switch {
	case v.subject == nil || !u.pkg.Reaches(v.subject.pkg):
		return u.types()
	case u.pkg == v.subject.pkg:
		return v.subject.types()
	case v.copies[u] != nil:
		return v.copies[u], nil
	}
	e, err := u.export()
	if err != nil {
		return nil, err
	}
	if v.copies == nil {
		v.copies = map[*unit]*types.Package{}
	}
	v.copies[u], err = e.link(u, v.types)
	return v.copies[u], err
}
