package libraries_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	qt "github.com/frankban/quicktest"
	gqt "github.com/go-quicktest/qt"
	"github.com/google/go-cmp/cmp"
	"github.com/matryer/is"
	. "github.com/onsi/gomega"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/stretchr/testify/suite"
	gotest "gotest.tools/v3/assert"
	compare "gotest.tools/v3/assert/cmp"

	"fixtures.test/assertions/testkit/expect"
)

var (
	got, want string
	err, goal error
	ok        bool
)

func conditions(t *testing.T) {
	if got != want { // want `^equal\(got, want\): got$`
		t.Error(got)
		t.FailNow()
	}
	if "a" == got || err != nil { // want `^not equal\(got, "a"\)$` `^nil\(err\)$`
		t.Fail()
	}
	if err != nil && !errors.Is(err, goal) { // want `^errorIs\(err, goal\) if err != nil$`
		t.Fail()
	}
	if reflect.DeepEqual(got, want) { // want `^equal\(got, want\)$`
		t.Log()
	} else {
		t.Fail()
	}
	if diff := cmp.Diff(want, got); diff != "" { // want `^equivalent\(got, want\): diff$`
		t.Error(diff)
	}
	switch {
	case len(got) < 1: // want `^not less\(len\(got\), 1\): got$`
		panic(got)
	}
	t.Fatal() // want `^fail\(\)$`
}

type Suite struct{ suite.Suite }

func (s *Suite) testify(t *testing.T) {
	assert.Equal(t, want, got, "why")            // want `^equal\(got, want\): "why"$`
	require.NotEqualf(t, want, got, "%t", ok)    // want `^not equal\(got, want\): "%t", ok$`
	assert.New(t).Errorf(err, "why")             // want `^not nil\(err\): "why"$`
	s.Require().NotContains(got, want)           // want `^not contains\(got, want\)$`
	s.False(strings.Contains(got, want))         // want `^not contains\(got, want\)$`
	assert.Regexp(t, want, got)                  // want `^other\(want, got\)$`
	assert.ErrorContains(t, err, want, "reason") // want `^errorText\(err, want\): "reason"$`
}

func gomega() {
	Expect(got).To(Equal(want), "why")             // want `^equal\(got, want\): "why"$`
	ExpectWithOffset(1, err).NotTo(HaveOccurred()) // want `^nil\(err\)$`
	Ω(got).ShouldNot(Not(ContainSubstring(want)))  // want `^contains\(got, want\)$`
	Expect(err).To(MatchError(goal))               // want `^errorIs\(err, goal\)$`
	Eventually(got).Should(BeEmpty())              // want `^other\(Eventually\(got\), BeEmpty\(\)\)$`
}

func others(t *testing.T) {
	gotest.Equal(t, got, want, "why")            // want `^equal\(got, want\): "why"$`
	gotest.Check(t, compare.Contains(got, want)) // want `^contains\(got, want\)$`
	gotest.Assert(t, got != want)                // want `^not equal\(got, want\)$`
	gotest.Assert(t, err)                        // want `^nil\(err\)$`

	qt.Assert(t, got, qt.Equals, want, qt.Commentf("")) // want `^equal\(got, want\): qt.Commentf\(""\)$`
	qt.New(t).Check(err, qt.Not(qt.IsNil))              // want `^not nil\(err\)$`
	gqt.Assert(t, gqt.Not(gqt.Equals(got, want)))       // want `^not equal\(got, want\)$`

	is.New(t).Equal(got, want) // want `^equivalent\(got, want\)$`
	is.New(t).True(!ok)        // want `^not true\(ok\)$`
}

func noError(t *testing.T, label string, e error) {
	t.Helper()
	require.NoError(t, e, label) // want `^nil\(e\): label$`
}

func wrappers(t *testing.T) {
	noError(t, "why", err)                // want `^nil\(err\): "why"$`
	expect.Identical(t, "why", want, got) // want `^equal\(got, want\): "why"$`
	expect.Compare(t, got, want)          // want `^equal\(got, want\)$`
	expect.AssertSame(t, got, want)       // want `^other\(got, want\)$`

	same := func(a, b string) { assert.Equal(t, b, a) } // want `^equal\(a, b\)$`
	same(got, want)                                     // want `^equal\(got, want\)$`
}
