package effects

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"
	"unicode"

	"testlint/analyzers/effects/internal/solver"
	"testlint/analyzers/effects/internal/summary"
	"testlint/analyzers/internal/inventory"
)

// A wording is how findings speak of a kind of effect.
type wording struct {
	verb, object string // "reach", "the network"
	detailed     string // the object, with the effect's detail for %s
	remedy       string
}

var wordings = map[Kind]wording{
	Net:         {"reach", "the network", "", "point it at an httptest.Server or 127.0.0.1"},
	Read:        {"read", "a file outside the module", "%s", "point it at testdata or t.TempDir()"},
	Write:       {"write", "a file outside a temporary directory", "%s", "point it at t.TempDir()"},
	Exec:        {"start", "a process", "the process %s", "declare it with //testlint:effects exec"},
	EnvWrite:    {"change", "the environment or directory of the whole process", "$%s for the whole process", "use t.Setenv or t.Chdir, which restore the old value"},
	Sleep:       {"sleep", "", "", "run the test under the fake clock of synctest.Test"},
	EnvRead:     {"read", "the environment", "$%s", "pass the value in"},
	NetLoopback: {"use", "a loopback connection", "", "use httptest.NewRecorder, a fake RoundTripper or net.Pipe"},
	ReadTemp:    {"read", "a temporary file", "", "use an fstest.MapFS or an io.Reader"},
	ReadFixture: {"read", "a file of the module", "the module's file %s", "embed it with //go:embed"},
	WriteTemp:   {"write", "temporary files", "", "write to an io.Writer"},
	EnvRestored: {"change", "the environment until it ends", "$%s until it ends", "pass the value in"},
	Unknown:     {"run", "code that cannot be followed", "%s", "state its effects under effects.functions in .testlint.yml"},
}

// describe completes a sentence that starts with the test's name.
func describe(e solver.Effect, certainty Certainty) string {
	w := wordings[e.Kind]
	if e.Search {
		w = wording{verb: "search", object: "PATH for a program", detailed: "PATH for %s"}
	}
	if w.detailed != "" && e.Detail != "" && !strings.ContainsFunc(e.Detail, unicode.IsControl) {
		w.object = fmt.Sprintf(w.detailed, e.Detail)
	}
	switch {
	case certainty == Possible:
		w.verb = "may " + w.verb
	case strings.HasSuffix(w.verb, "ch"):
		w.verb += "es"
	default:
		w.verb += "s"
	}
	return strings.TrimSpace(w.verb + " " + w.object)
}

func (c *chain) help(e solver.Effect, certainty Certainty) string {
	remedy := c.remedy(e)
	if !c.hasSeam() {
		return remedy
	}
	step := c.steps[c.last]
	seam := c.shown(step.Package.Path, step.Func.Name, step.Func.Is(summary.PointerReceiver))
	fake := c.injection()
	extract := "put " + seam + " behind an interface or a function value that the test can replace"
	switch {
	case certainty == Possible && e.Kind != Unknown:
		return "to rule it out, " + cmp.Or(fake, extract)
	case (e.Kind == Read || e.Kind == Write) && len(c.steps) > c.last+2: // The path is a library's own.
		return cmp.Or(fake, extract)
	case fake != "":
		owner, _, _ := strings.Cut(step.Func.Name, ".")
		return fake + ", or " + strings.Replace(remedy, "point it", "point "+owner, 1)
	case strings.HasPrefix(remedy, "point it"):
		return strings.Replace(remedy, "point it", "point "+seam, 1) + ", or " + strings.Replace(extract, seam, "it", 1)
	}
	return remedy + ", or " + extract
}

// remedy says what to do other than to fake the seam.
func (c *chain) remedy(e solver.Effect) string {
	remedy := wordings[e.Kind].remedy
	switch {
	case e.Search:
		remedy = "declare it with //testlint:effects fs-read"
	case e.Kind == Net && e.Listens:
		remedy = "listen on 127.0.0.1, not on all interfaces"
	case e.Kind == Net && e.Detail != "":
		remedy += " instead of " + strings.TrimRight(e.Detail, ":…")
	case e.Kind == Exec && !c.hasSeam():
		remedy = "call the code in this process, or " + remedy
	case e.Kind == Sleep && !c.hasSeam():
		remedy = "wait for the event itself, or " + remedy
	case e.Kind == EnvWrite && c.hasSeam():
		remedy = "call t.Setenv or t.Chdir first, so that the old value is restored"
	case e.Kind == EnvWrite && c.subject.test == nil:
		remedy = "move it to the tests that need it, as t.Setenv or t.Chdir"
	}
	if t := c.subject.test; t != nil {
		remedy = handles[t.Framework].Replace(remedy)
	}
	return remedy
}

// handles say how each framework reaches the methods of testing.T.
var handles = map[inventory.Framework]*strings.Replacer{
	inventory.Testing: strings.NewReplacer(),
	inventory.Testify: strings.NewReplacer(" t.", " s.T()."),
	inventory.Ginkgo:  strings.NewReplacer(" t.", " GinkgoT()."),
}

// injection says how to put in a fake at the last call that is already indirect, if there is one.
func (c *chain) injection() string {
	for i, step := range slices.Backward(c.steps) {
		own := step.Package.Module == c.inv.Module && i < c.last
		swappable := step.Callee.Op == summary.Global && token.IsExported(step.Callee.Ref.Local)
		if step.Func.Is(summary.InTest) || !own && !swappable && (i != c.last || step.Callee.Op == summary.Method) {
			continue
		}
		owner, _, _ := strings.Cut(step.Func.Name, ".")
		switch callee := step.Callee; {
		case callee.Op == summary.Method && strings.Contains(callee.Ref.Local, "."):
			iface, _, _ := strings.Cut(callee.Ref.Local, ".")
			return fmt.Sprintf("give %s a fake %s", owner, c.shown(callee.Ref.Package, iface, false))
		case callee.Op == summary.Field:
			return fmt.Sprintf("set the %s that %s calls to a fake", callee.Text, c.stepName(step))
		case callee.Op == summary.Global:
			return fmt.Sprintf("set %s to a fake for this test", c.shown(callee.Ref.Package, callee.Ref.Local, false))
		}
	}
	return ""
}
