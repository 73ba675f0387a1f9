package solver

import (
	"slices"
	"strconv"
	"strings"

	"testlint/analyzers/effects/internal/summary"
)

// The elements of a collection are kids, under their index or key if that is known.
const (
	anyKey  = wild          // the elements whose key is not known
	allKeys = wild + "keys" // the keys of a map, but for the strings that name a kid
)

// newCollection makes a slice, map or channel. Its own value is that of the elements which nothing has set.
func (m *Machine) newCollection(site *summary.Node, part int, length *value) *cell {
	c := m.allocate(site, part)
	c.more().collection, c.extra.length = true, join(c.extra.length, length)
	return c
}

func (m *Machine) collection(n *summary.Node) *value {
	var length *value // that of a map or channel depends on its content
	switch {
	case n.N >= 0:
		length = integer(n.N)
	case n.N == summary.Unsized:
		length = vague
	}
	c := m.newCollection(n, 0, length)
	for i := range n.Kids {
		entry := n.Kids[i].Kids
		if len(entry) == 1 {
			m.store(m.kid(c, strconv.Itoa(i)), m.eval(&entry[0]), true)
		} else {
			m.put(c, m.compared(&entry[1]), m.eval(&entry[0]))
		}
	}
	if n.Flag {
		m.store(c, c.record(), true)
		m.set(c, join(c.val, zero))
		return c.record()
	}
	return c.pointer()
}

// bag makes a collection of unknown length and order.
func (m *Machine) bag(site *summary.Node, part int, length, elements *value) *value {
	c := m.newCollection(site, part, length)
	if elements != nil {
		m.store(m.kid(c, anyKey), elements, false)
	}
	return c.pointer()
}

// keyOf returns the kid that a key selects.
func keyOf(key *value) string {
	switch {
	case key.size() != 1:
		return anyKey
	case key.kind == isZero:
		return "0"
	case key.kind == isInt:
		return strconv.FormatInt(key.num, 10)
	case key.kind == isText && exact(key.text):
		return key.text
	}
	return anyKey
}

// slotFor returns the cell that an assignment to c[key] writes, and whether it holds nothing else.
func (m *Machine) slotFor(c *cell, key *value) (slot *cell, alone bool) {
	name := keyOf(key)
	if c.extra != nil && c.extra.collection && c.extra.length == nil && (name == anyKey || key.kind != isText) {
		m.store(m.kid(c, allKeys), key, false)
	}
	return m.kid(c, name), name != anyKey
}

func (m *Machine) put(c *cell, key, v *value) {
	slot, alone := m.slotFor(c, key)
	m.store(slot, v, alone)
}

// element reads c[key], and says whether it is there.
func (m *Machine) element(c *cell, key *value, isMap bool) (v, found *value) {
	v = inside(m.loadOwn(c))
	if isMap && v != nil {
		found = vague
	}
	for a := range key.atoms() {
		name := keyOf(a)
		if k := c.find(name); name != anyKey && k != nil && m.load(k) != nil {
			v, found = join(v, k.value()), join(found, yes)
			if m.likely {
				continue
			}
		}
		var candidates *value
		for _, k := range c.kids {
			if k.key == anyKey && (!isMap || m.mayHold(c, a)) || name == anyKey && k.key != anyKey && k.key != allKeys && (!isMap || m.selects(a, k.key)) {
				m.steps++
				candidates = join(candidates, m.load(k.cell))
			}
		}
		if v = join(v, candidates); candidates == nil && m.likely {
			found = join(found, zero)
		} else {
			found = join(found, vague)
		}
	}
	if isMap && (v == nil || !m.likely) {
		v = join(v, zero)
	}
	return v, found
}

// mayHold reports whether a key may be among those that a map was given.
func (m *Machine) mayHold(c *cell, key *value) bool {
	keys := c.find(allKeys)
	return !m.likely || keys == nil || key.kind != isText || truthOf(pairs(m.load(keys), key, m.equal)).yes
}

// selects reports whether a key that is not known may be the one given.
func (m *Machine) selects(key *value, name string) bool {
	if !m.likely || strings.Trim(name, "-0123456789") == "" {
		return true
	}
	return (key.kind != isText || matches(key.text, name)) && m.mentioned(name)
}

// An item is an element of a collection, with its key.
type item struct{ key, element *value }

// each returns the items of a collection, in order as far as that is known.
func (m *Machine) each(v *value) []item {
	var items []item
	for a := range v.atoms() {
		switch {
		case a.kind == isZero:
		case a.cell == nil:
			items = append(items, item{inside(a), inside(a)})
		default:
			if rest := inside(m.loadOwn(a.cell)); rest != nil {
				items = append(items, item{vague, rest})
			}
			for _, k := range a.cell.kids {
				if e := m.load(k.cell); k.key != allKeys && e != nil {
					items = append(items, item{m.keyAt(a.cell, k.key), e})
				}
			}
		}
	}
	return items
}

func (m *Machine) keyAt(c *cell, name string) *value {
	keys := c.find(allKeys)
	if n, err := strconv.ParseInt(name, 10, 64); name[0] <= '9' && err == nil && (keys != nil || c.extra.length != nil) {
		if keys != nil && keys.val.has(func(a *value) bool { return a.typ != nil }) {
			return m.load(keys)
		}
		return integer(n)
	}
	switch {
	case name != anyKey:
		return &value{kind: isText, text: name}
	case keys != nil:
		return m.load(keys)
	}
	return vague
}

func together(items []item) (all item) {
	for _, it := range items {
		all = item{join(all.key, it.key), join(all.element, it.element)}
	}
	return all
}

func (m *Machine) elements(v *value) (all *value) {
	for _, it := range m.each(v) {
		all = join(all, it.element)
	}
	return all
}

func joined(values []*value) *value {
	var all *value
	for _, v := range values {
		all = join(all, v)
	}
	return all
}

func (m *Machine) length(a *value) *value {
	switch {
	case a.kind == isZero:
		return zero
	case a.kind == isText && exact(a.text):
		return integer(int64(len(a.text)))
	case a.kind == isText && a.text != wild:
		return some
	case a.cell == nil || !a.cell.more().collection || m.loadOwn(a.cell) != nil:
		return vague
	case a.cell.extra.length != nil:
		if !m.likely && a.cell.extra.length != zero {
			return vague // The cell may stand for a longer slice in the next round.
		}
		return a.cell.extra.length
	case !slices.ContainsFunc(a.cell.kids, func(k kid) bool { return k.key != allKeys && m.load(k.cell) != nil }):
		return zero
	case m.likely:
		return some
	}
	return vague
}
