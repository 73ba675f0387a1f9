package summary

// A Node is an expression or a statement. Its Op says which fields count.
type Node struct {
	Op    Op
	Flag  bool
	Up    uint8 // how many function literals lie between a variable's use and its declaration
	Line  int32 // of a call's opening parenthesis
	Col   int32 // the same, in test files only
	N     int64
	Text  string
	Ref   *Ref
	Shape *Shape
	Kids  []Node
}

// An Op is a kind of Node. In the comments, a, b and c are its Kids.
type Op uint8

// Expressions. Var, Global, Field, Index and Deref are also places that can be assigned.
const (
	Nothing    Op = iota // no code; as a place, the blank identifier
	Unknown              // a value that is not tracked
	Zero                 // nil, 0, "" or false
	Some                 // any other value
	Lost                 // a value that may be any function
	Int                  // N; true is 1
	String               // Text
	Var                  // slot N, Up frames out
	Global               // Ref
	Field                // a.Text; Flag if a is a pointer
	Index                // a[b]; Flag for a map; N is 1 for the comma-ok form
	Deref                // *a
	Address              // &a
	Record               // a struct of type Ref, with Entry kids; Flag for its address
	Collection           // a slice, map or channel, with Entry kids, of length N or -1; Flag for an array
	Entry                // field Text is a, or key b has the value a
	Closure              // Funcs[N] in this frame
	Function             // Ref; with a, the method value a.Ref
	Method               // a.Text of an interface; Ref is the interface's own method
	Box                  // a as an interface value of type Ref; Text is its struct tags
	Assert               // a.(Ref), or an interface with the methods Text; N is 1 for the comma-ok form
	Call                 // a(b, c…), with variadic arguments packed
	Results              // what a call that was sliced away returns, by Shape
	Not                  // !a
	And                  // a && b
	Or                   // a || b
	Compare              // a N b, where N is a token.Token
	Concat               // a + b for strings
	Arithmetic           // a N b for integers, where N is one of + - * | &
	Len                  // len(a)
	Append               // append(a, b...)
	Slice                // a[b:c]
	Receive              // <-a; N is 1 for the comma-ok form
	Recover              // recover()
	Sequence             // the last kid, after the others
)

// Statements.
const (
	Block  Op = iota + 64 // a; b; c…
	Assign                // the first N kids = the rest
	Put                   // a <- b, or with Flag copy(a, b)
	Delete                // delete(a, b)
	If                    // if a { b } else { c }; Flag if it decides whether the test is skipped
	Choice                // any one of the kids
	Loop                  // for ; a; c { b }
	Range                 // for c, d = range a { b }; Flag for a channel
	Target                // a, at whose end a Jump to N arrives
	Label                 // where a Jump to N arrives, in a Block
	Jump                  // break or continue to N; with Flag, goto N
	Return                // Flag if the last result is an error
	Defer                 // defer a
	Go                    // go a
	Panic                 // panic(a)
)

func node(op Op, kids ...Node) Node { return Node{Op: op, Kids: kids} }

// Acts reports whether evaluating an expression can do more than give a value.
func (n *Node) Acts() bool {
	if n.Op == Call || n.Op == Recover || n.Op >= Block {
		return true
	}
	for i := range n.Kids {
		if n.Kids[i].Acts() {
			return true
		}
	}
	return false
}

// after returns a value that is given once those operands that act have been evaluated.
func after(value Node, operands ...Node) Node {
	var kept []Node
	for _, operand := range operands {
		if operand.Acts() {
			kept = append(kept, operand)
		}
	}
	if kept == nil {
		return value
	}
	return node(Sequence, append(kept, value)...)
}

// block flattens statements, and drops those that do nothing.
func block(statements ...Node) Node {
	var kept []Node
	for _, s := range statements {
		switch {
		case s.Op == Block:
			kept = append(kept, s.Kids...)
		case s.Op == Sequence:
			kept = append(kept, block(s.Kids...))
		case s.Acts():
			kept = append(kept, s)
		}
	}
	switch {
	case len(kept) == 0:
		return Node{}
	case len(kept) == 1 && kept[0].Op != Label:
		return kept[0]
	}
	return node(Block, kept...)
}
