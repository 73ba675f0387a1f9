package cart_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"fixtures.test/assertions/cart"
)

func TestTrueOfLiteral(t *testing.T) {
	cart.Format(150)
	assert.True(t, true) // want `vacuous-assertion`
}

func TestNamedConstantPinnedToValue(t *testing.T) {
	assert.Equal(t, 50, cart.MaxItems)
}

func TestOneVariableOnBothSides(t *testing.T) {
	got := cart.Format(150)
	assert.Equal(t, got, got) // want `vacuous-assertion`
}

func TestOneVariableOnBothSidesOfIf(t *testing.T) {
	got := cart.Format(150)
	if got != got { // want `vacuous-assertion`
		t.Errorf("got %q", got)
	}
}

func TestReceiveOnBothSides(t *testing.T) {
	shares := cart.Split(150, 2)
	assert.Equal(t, <-shares, <-shares)
}

func TestContainsEmptyString(t *testing.T) {
	assert.Contains(t, cart.Format(150), "") // want `vacuous-assertion`
}

func TestContainsDot(t *testing.T) {
	assert.Contains(t, cart.Format(150), ".")
}

func TestNotNilOfStruct(t *testing.T) {
	assert.NotNil(t, cart.Amount(150)) // want `vacuous-assertion`
}

func TestNotNilOfPointer(t *testing.T) {
	c := cart.New()
	c.Add("tea", 150)
	assert.NotNil(t, c.Find("tea"))
}

func TestIntDiffersFromInt64(t *testing.T) {
	assert.NotEqual(t, 0, cart.Amount(150).Cents) // want `vacuous-assertion`
}

func TestInt64DiffersFromInt64(t *testing.T) {
	assert.NotEqual(t, int64(0), cart.Amount(150).Cents)
}

func TestFreshTOutcomeIgnored(t *testing.T) {
	got, err := cart.Parse("1.50")
	require.NoError(t, err)
	assert.Equal(&testing.T{}, 150, got) // want `vacuous-assertion`
}

func TestFreshTOutcomeRead(t *testing.T) {
	probe := &testing.T{}
	assert.Equal(probe, 151, cart.MustParse("1.50"))
	assert.True(t, probe.Failed())
}

func TestExpectedValueMadeBySubject(t *testing.T) {
	want := cart.Format(150)
	got := cart.Format(150)
	assert.Equal(t, want, got) // want `vacuous-assertion`
}

func TestOneCallAroundAChange(t *testing.T) {
	c := cart.New()
	want := c.Total()
	c.Add("leaflet", 0)
	got := c.Total()
	assert.Equal(t, want, got)
}

func TestFormatDeterministic(t *testing.T) {
	want := cart.Format(150)
	got := cart.Format(150)
	assert.Equal(t, want, got)
}

func TestInternKeepsIdentity(t *testing.T) {
	assert.Equal(t, cart.Intern("tea"), cart.Intern("tea"))
}

func TestInternCachesItems(t *testing.T) {
	first := cart.Intern("jam")
	second := cart.Intern("jam")
	assert.Equal(t, first, second)
}

func TestMoneyEqual(t *testing.T) {
	m := cart.Amount(150)
	assert.True(t, m.Equal(m))
}

func TestLimitErrorIs(t *testing.T) {
	err := cart.LimitError{Limit: 3}
	assert.ErrorIs(t, err, err)
}

func TestMoneyHash(t *testing.T) {
	m := cart.Amount(150)
	assert.Equal(t, m.Hash(), m.Hash())
}
