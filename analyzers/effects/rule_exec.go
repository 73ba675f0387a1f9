package effects

import "testlint/analyzers/internal/rule"

var execRule = effectRule{
	certainty: Likely,
	objects:   oneOf(Exec),
	Rule: rule.Rule{
		ID:      "effect-exec",
		Preset:  rule.Default,
		Summary: "A unit test starts a process.",
		Why: "The test then depends on which programs the machine has, and on their versions and settings. " +
			"Fake the function that runs the program. If running it is the point, say so with `//testlint:effects exec`.",
		LeavesAlone: []string{
			"A command that is built and never started.",
		},
		Example: rule.Example{
			Code: `package shop

import "os/exec"

// Run runs a program. Tests may replace it.
var Run = func(name string, args ...string) error { return exec.Command(name, args...).Run() }

// Print prints a receipt.
func Print(file string) error { return Run("lpr", file) }
`,
			Bad: `package shop_test

import (
	"testing"

	"example.com/shop"
)

func TestPrint(t *testing.T) {
	if err := shop.Print("receipt.txt"); err != nil {
		t.Fatal(err)
	}
}
`,
			Good: `package shop_test

import (
	"testing"

	"example.com/shop"
)

func TestPrint(t *testing.T) {
	run := shop.Run
	t.Cleanup(func() { shop.Run = run })
	shop.Run = func(string, ...string) error { return nil }
	if err := shop.Print("receipt.txt"); err != nil {
		t.Fatal(err)
	}
}
`,
		},
	},
}
