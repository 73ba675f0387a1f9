package solver

import "testlint/analyzers/effects/internal/summary"

// A goroutine runs where it is started. If it finds a channel
// empty, it runs again when something is first sent there.
func (m *Machine) spawn(c call) {
	outer := m.goroutine
	m.goroutine = &c
	m.resume(c)
	m.goroutine = outer
}

func (m *Machine) await(channels *value) {
	for a := range channels.atoms() {
		if m.likely && m.goroutine != nil && a.cell != nil && a.cell.find(anyKey) == nil {
			m.waiting[a.cell] = append(m.waiting[a.cell], *m.goroutine)
		}
	}
}

func (m *Machine) receive(n *summary.Node) *value {
	channels := m.eval(&n.Kids[0])
	m.await(channels)
	v := m.elements(channels)
	if v == nil || !m.likely {
		v = join(v, vague)
	}
	if n.N == 1 {
		return tuple(v, vague)
	}
	return v
}

// send also copies between slices.
func (m *Machine) send(n *summary.Node) {
	to, v := m.eval(&n.Kids[0]), m.eval(&n.Kids[1])
	if n.Flag {
		v = m.elements(v)
	}
	m.assign(place{cells: m.member(to, anyKey)}, v)
	for a := range to.atoms() {
		waiting := m.waiting[a.cell]
		delete(m.waiting, a.cell)
		if v.has(func(a *value) bool { return a.kind >= isText }) {
			for _, c := range waiting {
				m.resume(c)
			}
		}
	}
}
