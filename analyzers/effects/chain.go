package effects

import (
	"go/ast"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"testlint/analyzers/effects/internal/solver"
	"testlint/analyzers/effects/internal/summary"
	"testlint/analyzers/internal/rule"
)

// A chain is the way from a test to an effect, as the reader is shown it.
type chain struct {
	*binary
	subject *subject
	start   ast.Node      // the last call on the way that the subject itself makes
	steps   []solver.Step // from that call on
	last    int           // the last of the steps that lies in the user's module
	trace   []rule.Step
}

func (b *binary) chain(s *subject, e solver.Effect) *chain {
	c := &chain{binary: b, subject: s, start: s.at, steps: e.Chain}
	first := 0
	for i, step := range slices.Backward(e.Chain) {
		if call := b.ownCall(s, step); call != nil {
			c.start, c.steps, first = call, e.Chain[i:], 1
			break
		}
	}
	for i, step := range c.steps {
		if step.Package.Module == b.inv.Module {
			c.last = i
		}
	}
	for i, step := range c.steps[first:] {
		if next := i + first + 1; next < len(c.steps) && fullName(c.steps[next]) == fullName(step) {
			continue // A function that calls its own literal, or itself, is shown once.
		}
		c.trace = append(c.trace, rule.Step{
			Function: b.stepName(step), File: b.fileOf(step), Line: int(step.Line), Seam: i+first == c.last && c.hasSeam(),
		})
	}
	if e.Callee != nil {
		c.trace = append(c.trace, rule.Step{Function: b.shown(e.Callee.Package, publicName(e.Callee), e.Callee.Pointer())})
	}
	return c
}

// publicName hides the type that testing.T gets its methods from.
func publicName(ref *summary.Ref) string {
	if method, ok := strings.CutPrefix(ref.Local, "common."); ok && ref.Package == "testing" {
		return "T." + method
	}
	return ref.Local
}

func (b *binary) ownCall(s *subject, step solver.Step) *ast.CallExpr {
	if step.Package.Path != b.pass.Pkg.Path() {
		return nil
	}
	call := b.calls()[solver.Position{File: step.Func.File, Line: step.Line, Column: step.Column}]
	if call == nil || !slices.ContainsFunc(s.own, func(n ast.Node) bool { return n.Pos() <= call.Pos() && call.End() <= n.End() }) {
		return nil
	}
	return call
}

// hasSeam reports whether the module's last function on the chain is one that a test could fake.
func (c *chain) hasSeam() bool {
	return len(c.steps) > 0 && c.steps[c.last].Package.Module == c.inv.Module && !c.steps[c.last].Func.Is(summary.InTest)
}

func (c *chain) seamName() string {
	if !c.hasSeam() {
		return ""
	}
	return fullName(c.steps[c.last])
}

func fullName(step solver.Step) string { return step.Package.Path + "." + step.Func.Name }

// cause is shared by the tests that one change would free: of the seam, or of the test code that has the effect.
func (c *chain) cause(e solver.Effect) string {
	if len(c.steps) == 0 {
		return ""
	}
	step := c.steps[c.last]
	cause := string(e.Kind) + " in " + fullName(step)
	if step.Func.Name == "_" { // Ginkgo's nodes have no names.
		cause += " of " + step.Func.File + ": " + e.Detail
	}
	return cause
}

func (b *binary) stepName(step solver.Step) string {
	f := step.Func
	if f.Is(summary.Anonymous) {
		return "func in " + b.shown(step.Package.Path, f.Name, false)
	}
	return b.shown(step.Package.Path, f.Name, f.Is(summary.PointerReceiver))
}

var majorVersion = regexp.MustCompile(`[/.]v\d+$`)

// shown writes a name as the test's package would: Open, (*Cart).Add or (*http.Client).Do.
func (b *binary) shown(pkg, name string, pointer bool) string {
	if pkg != b.inv.Path && pkg != b.pass.Pkg.Path() {
		name = path.Base(majorVersion.ReplaceAllString(pkg, "")) + "." + name
	}
	if dot := strings.LastIndex(name, "."); pointer && dot >= 0 {
		return "(*" + name[:dot] + ")" + name[dot:]
	}
	return name
}

// fileOf finds a file from the test's directory, since summaries serve every checkout and hold no paths.
func (b *binary) fileOf(step solver.Step) string {
	pkg := step.Package.Path
	if pkg == b.pass.Pkg.Path() {
		pkg = b.inv.Path
	}
	if rel, err := filepath.Rel(b.inv.Path, pkg); err == nil && step.Package.Module == b.inv.Module {
		return filepath.Join(b.inv.Dir, rel, step.Func.File)
	}
	return path.Join(pkg, step.Func.File)
}
