//testlint:effects exec,fs-read,fs-write

package assertions_test

import (
	"slices"
	"strings"
	"testing"

	"testlint/analyzers/assertions"
	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/rule"
	"testlint/analyzers/internal/ruletest"
)

func TestRules(t *testing.T) {
	t.Parallel()
	settings := &config.Settings{Assertions: config.Assertions{Functions: []string{"fixtures.test/assertions/testkit/expect.Must*"}}}
	var findings []rule.Finding
	for _, result := range ruletest.Run(t, settings, assertions.Rules(settings),
		"./assertions/cart", "./assertions/edges", "./assertions/specs", "./assertions/runners/...") {
		findings = append(findings, result.Result.([]rule.Finding)...)
	}

	causes := map[string]bool{}
	for _, f := range findings {
		if f.Test == "TestFewRows" || f.Test == "TestPlainInput" {
			causes[f.Cause] = true
		}
	}
	if len(causes) != 1 {
		t.Errorf("two of a package's many tests without checks have %d causes, want 1", len(causes))
	}

	// The fixtures pin the messages. The test that a finding belongs to, and its help, are pinned here.
	for _, want := range []struct{ test, message, help string }{
		{"TestExpectedTextPassedAsMessage", "tc.wantErr is only", "write assert.ErrorContains(t, err, tc.wantErr)"},
		{"TestErrorAsMessage", "edges.ErrEmpty is only", "write assert.ErrorIs(t, err, edges.ErrEmpty)"},
		{"TestIntDiffersFromInt64", "always differ", "write int64(0)"},
		{"TestNotCalled", "no arguments", `write p.AssertNotCalled(t, "Price", mock.Anything)`},
		{"TestTypes", `"1.50" has type string`, "swap the arguments: the container comes first"},
		{"TestLiterals", "literal nil", "err is only the message; make it the value that is checked"},
		{"ForgottenSuite.TestMethodOfSuiteNeverRun", "never runs", "add a test that calls suite.Run(t, new(ForgottenSuite))"},
		{"", "got has type cart.Money", "compare it with the value that you expect, or at least check that it is not zero"},
	} {
		i := slices.IndexFunc(findings, func(f rule.Finding) bool { return f.Test == want.test && strings.Contains(f.Message, want.message) })
		if i < 0 {
			t.Errorf("no finding of test %q says %q", want.test, want.message)
		} else if findings[i].Help != want.help {
			t.Errorf("the help for test %q is %q, want %q", want.test, findings[i].Help, want.help)
		}
	}
}
