// Package summary compiles a package to the small language that the solver runs.
//
// A summary keeps what moves a function, an interface value, a path or an address, what
// decides a branch, and the calls. Arithmetic and numeric buffers are sliced away. It is
// made from syntax and not from SSA form: that is several times cheaper, lets each package
// variable be evaluated alone, and works on cgo files that have type errors.
package summary

import (
	"strings"
	"sync"
)

// A Package is the summary of one package. It is safe for concurrent use.
type Package struct {
	Path    string
	Module  string
	Strings []string // all text that the code refers to
	Funcs   []Func
	Vars    []Variable
	Inits   []int32  // the Funcs that run before any test, in order
	Plugins []string // imports whose init functions may fill a registry
	Calls   []string // the summarised packages that it refers to
	Acts    bool     // whether its own code names anything that has an effect

	once   sync.Once
	funcs  map[string]*Func
	vars   map[string]*Func
	mu     sync.Mutex
	refs   map[[2]string]*Ref
	shapes map[string]*Shape
}

// A Variable is a package variable with an initial value.
type Variable struct {
	Name string
	Func int32 // assigns it
}

// A Func is a function, a function literal, or the initialiser of package variables.
// Its slots hold the receiver and parameters, then the results, then the other variables.
type Func struct {
	Name                   string // New or Cart.Add; a literal has the name of what encloses it
	File                   string // without the directory
	Line, Column           int32
	Params, Results, Slots int32
	Flags                  Flags
	Code                   []byte

	once sync.Once
	body Node
}

// Flags describe a Func.
type Flags uint8

// The flags.
const (
	Anonymous       Flags = 1 << iota // it cannot be found by name
	PointerReceiver                   // a method of *T
	Promoted                          // its body is the method value of an embedded field
	Foreign                           // it is written in assembly or C, and may make system calls
	InTest                            // it lies in a _test.go file
)

// Is reports whether the function has a flag.
func (f *Func) Is(flag Flags) bool { return f.Flags&flag != 0 }

// Func finds a function or method by name, or returns nil.
func (p *Package) Func(name string) *Func {
	p.once.Do(p.index)
	return p.funcs[name]
}

// Initialiser returns what assigns a package variable, or nil if it starts as zero.
func (p *Package) Initialiser(name string) *Func {
	p.once.Do(p.index)
	return p.vars[name]
}

func (p *Package) index() {
	p.funcs = make(map[string]*Func, len(p.Funcs))
	for i := range p.Funcs {
		if f := &p.Funcs[i]; !f.Is(Anonymous) {
			p.funcs[f.Name] = f
		}
	}
	p.vars = make(map[string]*Func, len(p.Vars))
	for _, v := range p.Vars {
		p.vars[v.Name] = &p.Funcs[v.Func]
	}
}

// Body returns the code of one of the package's functions, which it decodes on first use.
func (p *Package) Body(f *Func) *Node {
	f.once.Do(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		(&decoder{p, f.Code}).node(&f.body)
	})
	return &f.body
}

// A Ref names a function, a package variable or a type.
type Ref struct {
	Package string // empty for predeclared and unnamed types
	Name    string // a pointer type or its method starts with *; a name for several types ends with ?
	Local   string // Name without those marks
}

// NewRef returns the reference to a name in a package.
func NewRef(pkg, name string) *Ref {
	return &Ref{pkg, name, strings.Trim(name, "*?")}
}

// Pointer reports whether a type, or a method's receiver, is a pointer.
func (r *Ref) Pointer() bool { return strings.HasPrefix(r.Name, "*") }

// Exact reports whether equal references mean identical types.
func (r *Ref) Exact() bool { return !strings.HasSuffix(r.Name, "?") }
