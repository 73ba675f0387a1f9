package checks

import (
	"go/types"
	"slices"

	"testlint/analyzers/internal/facts"
)

// FailsTest reports whether a method of testing.T with this name marks the test as failed.
func FailsTest(method string) bool {
	return slices.Contains([]string{"Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow"}, method)
}

// The other methods of testing.T: those that a logger may have too, and those that give it away.
var (
	plainMethods = []string{"Log", "Logf", "Name", "Context", "Deadline", "Output", "Attr", "Run", "Chdir", "Setenv"}
	testMethods  = []string{"Helper", "Cleanup", "FailNow", "Failed", "Skip", "Skipf", "SkipNow", "Skipped", "TempDir", "Parallel"}
)

// IsTest reports whether a value of this type can be nothing but a test, benchmark or fuzz target.
func IsTest(t types.Type) bool {
	named := facts.Named(t)
	return named != nil && pathOf(named.Obj()) == "testing" && slices.Contains([]string{"T", "B", "F", "TB", "common"}, named.Obj().Name())
}

// IsHandle reports whether a test can be failed through a value of this type:
// it is the test, or an interface with a failing method that the test can be given to.
func IsHandle(t types.Type) bool {
	if t == nil {
		return false
	}
	iface, ok := t.Underlying().(*types.Interface)
	if !ok {
		return IsTest(t)
	}
	var fails, telling, foreign bool
	for m := range iface.Methods() {
		failing := FailsTest(m.Name()) && m.Signature().Results().Len() == 0
		fails = fails || failing
		if slices.Contains(testMethods, m.Name()) {
			telling = true
		} else if !failing && !slices.Contains(plainMethods, m.Name()) {
			foreign = true
		}
	}
	return fails && (telling || !foreign)
}
