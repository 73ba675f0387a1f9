package edges_test

import (
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"

	"fixtures.test/assertions/cart"
	"fixtures.test/assertions/edges"
	"fixtures.test/assertions/testkit/expect"
)

func TestLiterals(t *testing.T) {
	_, err := edges.Parse("")
	assert.Nil(t, nil, err)                // want `it looks only at the literal nil`
	assert.Equal(t, 1, 1)                  // want `it looks only at the literal 1`
	assert.Error(t, errors.New("x"), err)  // want `errors.New\("x"\) is never nil`
	assert.True(t, false, "not reachable") // This one fails.
}

func TestShadowedError(t *testing.T) {
	var err error
	for _, text := range []string{"a"} {
		got, err := edges.Parse(text)
		t.Log(got, err)
	}
	require.NoError(t, err) // want `err is never set, so it is always nil`
}

func TestErrorSetInCallback(t *testing.T) {
	var err error
	expect.Repeat(1, func() { _, err = edges.Parse("a") })
	require.NoError(t, err)
}

func TestTypes(t *testing.T) {
	got, names := cart.Amount(150), []string{cart.Format(150)}
	assert.NotEqual(t, nil, cart.New())          // want `differs from an untyped nil even when it is nil`
	assert.NotContains(t, "1.50", names)         // want `"1.50" has type string, which never holds a value of type \[\]string`
	assert.NotContains(t, []int64{got.Cents}, 0) // want `never holds a value of type int`
	assert.NotContains(t, names, "0.00")
	assert.NotContains(t, []any{got}, 0)
	assert.NotEqualValues(t, 0, got.Cents)
	assert.NotEqual(t, any(0), got.Cents)
	assert.NotNil(t, <-cart.Split(150, 1))
}

func differ[T comparable](t *testing.T, a, b T) { assert.NotEqual(t, a, b) }

func hasText(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q lacks %q", text, part)
	}
}

func formatsUnless(t *testing.T, cents int, skip bool) {
	cart.Format(cents)
	if skip {
		t.Error(cents)
	}
}

func TestWrappers(t *testing.T) {
	got := cart.Amount(150)
	expect.Differ(t, got.Cents, 0)         // want `0 has type int and got.Cents has type int64, so they always differ`
	expect.Identical(t, "money", got, got) // want `got is compared with`
	expect.Compare(t, got, cart.Money{})
	hasText(t, cart.Format(150), "") // want `every string contains ""`
	differ(t, got.Cents, 0)
	formatsUnless(t, 150, false)
}

func checkMoney(t *testing.T, cents int) {
	got := cart.Amount(cents)
	assert.NotNil(t, got) // want `got has type cart.Money, which cannot be nil`
}

func TestSharedHelperForOne(t *testing.T) { checkMoney(t, 1) }

func TestSharedHelperForTwo(t *testing.T) { checkMoney(t, 2) }

func TestNotANumber(t *testing.T) {
	if x := math.Sqrt(float64(cart.MustParse("1.50"))); x != x {
		t.Errorf("got %v", x)
	}
}

func TestOwnExpectationWithError(t *testing.T) {
	expected, err := edges.Parse("a")
	require.NoError(t, err)
	got, err := edges.Parse("a")
	require.NoError(t, err)
	assert.Equal(t, expected, got) // want `the expected value is made by the call under test, edges.Parse\("a"\)`
}

func TestOtherArguments(t *testing.T) {
	want, _ := edges.Parse("a")
	got, _ := edges.Parse("b")
	assert.Equal(t, want, got)
}

func TestFileLeftAlone(t *testing.T) {
	path, data := t.TempDir()+"/amount", []byte("1.50")
	require.NoError(t, os.WriteFile(path, data, 0o600))
	cart.Format(150)
	after, _ := os.ReadFile(path)
	assert.Equal(t, data, after)
}

func TestFreshTestThatStops(t *testing.T) {
	require.Equal(&testing.T{}, "1.50", cart.Format(150))
}

type fixedPrice struct{ cents int }

func (p fixedPrice) Price(string) int { return p.cents }

func TestOwnStubs(t *testing.T) {
	stub := fixedPrice{150}
	assert.Equal(t, 150, stub.Price("tea")) // want `stub.Price returns what the test itself set up`

	p := &prices{}
	p.On("Price", "tea").Return(150)
	assert.Equal(t, 150, p.Price("tea")) // want `p.Price returns what the test itself set up`
}

func TestStubAsOracle(t *testing.T) {
	stub := fixedPrice{150}
	assert.Equal(t, stub.Price("tea"), cart.Quote(stub, "tea", 1))
}

func TestNotCalled(t *testing.T) {
	p := &prices{}
	cart.Quote(p, "tea", 0)
	p.AssertNotCalled(t, "Price") // want `it looks for a call of Price with no arguments, and Price takes 1`
	p.AssertNotCalled(t, "Price", mock.Anything)
	p.AssertNotCalled(t, "Forget")
}

func BenchmarkIsNoTest(b *testing.B) {
	assert.NotNil(b, cart.Amount(150))
}

func TestOtherSpellings(t *testing.T) {
	got := cart.Format(150)
	want := got
	assert.Equal(t, want, got)            // want `got is compared with`
	expect.Compare(t, got, got)           // want `got is compared with`
	assert.GreaterOrEqual(t, len(got), 0) // want `len\(got\) is never negative`

	var probe testing.T
	assert.Equal(&probe, "1.50", got)         // want `it reports to a new testing.T`
	expect.Compare(&testing.T{}, got, "1.50") // want `it reports to a new testing.T`
}

func TestColumnMadeBySubject(t *testing.T) {
	for _, tc := range []struct {
		cents int
		want  string
	}{{150, cart.Format(150)}, {0, cart.Format(0)}} {
		assert.Equal(t, tc.want, cart.Format(tc.cents)) // want `each want is made by the call under test, cart.Format`
	}
}

func TestColumnOfOtherInputs(t *testing.T) {
	for _, tc := range []struct {
		text string
		want int
	}{{"01.50", cart.MustParse("1.50")}} {
		assert.Equal(t, tc.want, cart.MustParse(tc.text))
	}
}
