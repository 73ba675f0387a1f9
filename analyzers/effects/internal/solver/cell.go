package solver

import (
	"slices"

	"testlint/analyzers/effects/internal/summary"
)

// A cell is a variable, a field or an element. A struct is a cell whose kids are its
// fields; a collection is one whose kids are its elements.
type cell struct {
	val     *value
	kids    []kid
	readers []*frame // whose results are stale once it changes
	born    int32    // the machine's clock when it was made; 0 if it outlives tests
	epoch   int32    // the run that readers belong to
	stamp   int32    // the last merge that met it
	slot    int32    // its place in that merge
	extra   *extra
}

type kid struct {
	key  string
	cell *cell
}

// extra holds what few cells need.
type extra struct {
	pointer, record *value
	typ             *summary.Ref
	index           map[string]*cell // of many kids
	collection      bool
	length          *value
}

const manyKids = 16

func (c *cell) more() *extra {
	if c.extra == nil {
		c.extra = &extra{}
	}
	return c.extra
}

func (c *cell) pointer() *value {
	if c.more().pointer == nil {
		c.extra.pointer = &value{kind: isPointer, cell: c}
	}
	return c.extra.pointer
}

func (c *cell) record() *value {
	if c.more().record == nil {
		c.extra.record = &value{kind: isRecord, cell: c}
	}
	return c.extra.record
}

func (c *cell) find(key string) *cell {
	if len(c.kids) > manyKids {
		return c.extra.index[key]
	}
	for i := range c.kids {
		if c.kids[i].key == key {
			return c.kids[i].cell
		}
	}
	return nil
}

// kid returns a field or element, which it makes if nothing has touched it yet.
func (m *Machine) kid(c *cell, key string) *cell {
	k := c.find(key)
	if k == nil {
		k = &cell{val: inside(c.val), born: c.born}
		m.adopt(c, key, k)
	}
	return k
}

func (m *Machine) adopt(c *cell, key string, k *cell) {
	c.kids = append(c.kids, kid{key, k})
	if len(c.kids) > manyKids {
		if c.more().index == nil {
			c.extra.index = map[string]*cell{}
		}
		for _, k := range c.kids[len(c.extra.index):] {
			c.extra.index[k.key] = k.cell
		}
	}
	m.changed(c)
}

// inside returns the value of a field or element of something that has no cell.
func inside(v *value) *value {
	if v == zero || v == nil {
		return v
	}
	return v.mapped(func(a *value) *value {
		switch a.kind {
		case isZero:
			return zero
		case isLost:
			return lost
		default:
			return vague
		}
	})
}

// allocate returns the cell that a node makes. To reach a fixed point,
// the search for possible effects has one for each node and frame.
func (m *Machine) allocate(site *summary.Node, part int) *cell {
	if m.likely {
		return &cell{born: m.clock}
	}
	key := allocation{m.frame, site, part}
	c := m.allocations[key]
	if c == nil {
		c = &cell{born: m.clock}
		m.allocations[key] = c
	}
	return c
}

type allocation struct {
	frame *frame
	site  *summary.Node
	part  int
}

// watch makes the running function's result depend on a cell.
func (m *Machine) watch(c *cell) {
	f := m.frame
	if f.stale || m.likely && c.born >= f.born {
		return
	}
	if c.epoch != m.epoch {
		c.epoch, c.readers = m.epoch, nil
	}
	if n := len(c.readers); n == 0 || c.readers[n-1] != f {
		c.readers = append(c.readers, f)
	}
}

func (m *Machine) changed(c *cell) {
	m.changes++
	if c.epoch == m.epoch {
		for _, f := range c.readers {
			m.spoil(f, c)
		}
	}
	c.readers = c.readers[:0]
}

func (m *Machine) load(c *cell) *value {
	m.watch(c)
	m.steps += c.val.size()
	return c.value()
}

func (c *cell) value() *value {
	if len(c.kids) > 0 && !c.val.has(func(a *value) bool { return a.kind > isLost || a.typ != nil }) {
		return c.record()
	}
	return c.val
}

// field reads a field of one struct.
func (m *Machine) field(c *cell, name string) *value {
	if k := c.find(name); k != nil {
		return m.load(k)
	}
	return inside(m.loadOwn(c))
}

func (m *Machine) loadOwn(c *cell) *value {
	m.watch(c)
	return c.val
}

// set overwrites a cell, in a way that can be undone.
func (m *Machine) set(c *cell, v *value) {
	if !same(c.val, v) {
		if c.born < m.fence {
			m.trail = append(m.trail, change{c, c.val})
		}
		c.val = v
		m.changed(c)
	}
	m.watch(c) // A call that is skipped must have nothing left to write.
}

// store assigns a value to a cell, and copies it if it is a struct.
// Unless it is certain, the old value stays too.
func (m *Machine) store(c *cell, v *value, certain bool) {
	m.storeTo(c, v, certain && m.likely, deepest)
}

// deepest bounds the walks through structs, which imprecision can make circular.
const deepest = 6

func (m *Machine) storeTo(c *cell, v *value, replace bool, depth int) {
	if len(c.kids) > 0 || v.has(isStruct) {
		v = m.storeFields(c, v, replace, depth)
	}
	if !replace {
		v = join(c.val, v)
	}
	m.set(c, v)
}

func isStruct(a *value) bool { return a.kind == isRecord && a.typ == nil }

// storeFields copies the fields of structs, and returns what the cell itself is to hold.
func (m *Machine) storeFields(c *cell, v *value, replace bool, depth int) *value {
	if depth == 0 {
		return vague
	}
	if replace && v.size() == 1 && v.cell == c && isStruct(v) {
		return c.val
	}
	for a := range v.atoms() {
		if isStruct(a) {
			m.watch(a.cell)
			for _, k := range slices.Clip(a.cell.kids) {
				m.kid(c, k.key)
			}
			if a.cell.extra.typ != nil {
				c.more().typ = a.cell.extra.typ
			}
		}
	}
	for _, k := range slices.Clip(c.kids) {
		m.steps++
		m.storeTo(k.cell, v.mapped(func(a *value) *value {
			if isStruct(a) {
				return m.field(a.cell, k.key)
			}
			return inside(a)
		}), replace, depth-1)
	}
	return v.mapped(func(a *value) *value {
		if isStruct(a) {
			return a.cell.val
		}
		return a
	})
}

// fill says that code which is not followed has written to all that a value points to.
func (m *Machine) fill(v, with *value, depth int) {
	for a := range v.atoms() {
		if a.cell != nil && depth > 0 {
			m.fillCell(a.cell, with, depth)
		}
	}
}

func (m *Machine) fillCell(c *cell, with *value, depth int) {
	m.steps++
	m.fill(c.val, with, depth-2)
	for _, k := range slices.Clip(c.kids) {
		m.fillCell(k.cell, with, depth-1)
	}
	m.set(c, join(c.val, with))
}
