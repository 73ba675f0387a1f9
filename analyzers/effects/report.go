package effects

import "testlint/analyzers/internal/rule"

// A Report lists what the tests of one package reach.
type Report struct {
	Tests []Test
	// SetUps run whichever tests are chosen: TestMain, and the init functions
	// and variable initialisers of test files. Their Runner is empty.
	SetUps []Test
}

// A Test is one test and its effects. With none, it is proved pure.
// The effects of a suite's own set-up belong to the test that runs the suite.
type Test struct {
	Package     string   `json:"package"`
	Name        string   `json:"test"`
	Runner      string   `json:"runner"` // what go test -run would name; empty if nothing runs it
	File        string   `json:"file"`   // absolute
	Line        int      `json:"line"`
	Integration bool     `json:"integration"`
	Effects     []Effect `json:"effects"`
}

// An Effect is one kind of thing that a test reaches.
type Effect struct {
	Kind      Kind        `json:"effect"`
	Certainty Certainty   `json:"certainty"`
	Detail    string      `json:"detail,omitempty"` // the path, address or name, as far as it is known
	Seam      string      `json:"seam"`             // the function to fake; empty if test code itself has the effect
	Trace     []rule.Step `json:"trace"`
}

// A Certainty says how sure the analysis is of an effect.
type Certainty string

// The certainties.
const (
	Likely   Certainty = "likely"   // on a path that the test's own values lead to
	Possible Certainty = "possible" // cannot be ruled out
)
