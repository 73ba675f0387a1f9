package summary

import "encoding/binary"

// Code is stored as bytes and decoded function by function, because a test
// enters few of a package's functions. A node is its Op, a byte that says
// which fields follow, and those fields as varints.
const (
	hasFlag = 1 << iota
	hasUp
	hasPosition
	hasN
	hasText
	hasRef
	hasShape
	hasKids
)

type encoder struct {
	strings []string
	ids     map[string]int64
}

func (e *encoder) text(code []byte, s string) []byte {
	id, ok := e.ids[s]
	if !ok {
		id = int64(len(e.strings))
		e.ids[s], e.strings = id, append(e.strings, s)
	}
	return binary.AppendVarint(code, id)
}

func (e *encoder) node(code []byte, n *Node) []byte {
	code = append(code, byte(n.Op), 0)
	at := len(code) - 1
	has := func(field byte, present bool) bool {
		if present {
			code[at] |= field
		}
		return present
	}
	has(hasFlag, n.Flag)
	if has(hasUp, n.Up != 0) {
		code = binary.AppendVarint(code, int64(n.Up))
	}
	if has(hasPosition, n.Line != 0) {
		code = binary.AppendVarint(binary.AppendVarint(code, int64(n.Line)), int64(n.Col))
	}
	if has(hasN, n.N != 0) {
		code = binary.AppendVarint(code, n.N)
	}
	if has(hasText, n.Text != "") {
		code = e.text(code, n.Text)
	}
	if has(hasRef, n.Ref != nil) {
		code = e.text(e.text(code, n.Ref.Package), n.Ref.Name)
	}
	if has(hasShape, n.Shape != nil) {
		code = e.text(code, n.Shape.text)
	}
	if has(hasKids, len(n.Kids) > 0) {
		code = binary.AppendVarint(code, int64(len(n.Kids)))
		for i := range n.Kids {
			code = e.node(code, &n.Kids[i])
		}
	}
	return code
}

type decoder struct {
	pkg  *Package
	code []byte
}

func (d *decoder) int() int64 {
	v, size := binary.Varint(d.code)
	d.code = d.code[size:]
	return v
}

func (d *decoder) text() string { return d.pkg.Strings[d.int()] }

func (d *decoder) node(n *Node) {
	fields := d.code[1]
	n.Op, n.Flag, d.code = Op(d.code[0]), fields&hasFlag != 0, d.code[2:]
	if fields&hasUp != 0 {
		n.Up = uint8(d.int())
	}
	if fields&hasPosition != 0 {
		n.Line, n.Col = int32(d.int()), int32(d.int())
	}
	if fields&hasN != 0 {
		n.N = d.int()
	}
	if fields&hasText != 0 {
		n.Text = d.text()
	}
	if fields&hasRef != 0 {
		n.Ref = memo(&d.pkg.refs, [2]string{d.text(), d.text()}, func(key [2]string) *Ref { return NewRef(key[0], key[1]) })
	}
	if fields&hasShape != 0 {
		n.Shape = memo(&d.pkg.shapes, d.text(), parseShape)
	}
	if fields&hasKids != 0 {
		n.Kids = make([]Node, d.int())
		for i := range n.Kids {
			d.node(&n.Kids[i])
		}
	}
}

func memo[K comparable, V any](cache *map[K]V, key K, compute func(K) V) V {
	v, ok := (*cache)[key]
	if !ok {
		if *cache == nil {
			*cache = map[K]V{}
		}
		v = compute(key)
		(*cache)[key] = v
	}
	return v
}
