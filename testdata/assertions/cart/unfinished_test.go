package cart_test

import (
	"errors"
	"reflect"
	"testing"
	"testing/quick"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/onsi/gomega"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"fixtures.test/assertions/cart"
)

func TestDiffDropped(t *testing.T) {
	got, err := cart.Parse("1.50")
	require.NoError(t, err)
	cmp.Diff(150, got) // want `unfinished-assertion`
}

func TestDiffUsed(t *testing.T) {
	if d := cmp.Diff(150, cart.MustParse("1.50")); d != "" {
		t.Errorf("-want +got:\n%s", d)
	}
}

func TestReflectComparisonDropped(t *testing.T) {
	got, err := cart.Parse("1.50")
	require.NoError(t, err)
	reflect.DeepEqual(got, 150) // want `unfinished-assertion`
}

func TestErrorMatchDropped(t *testing.T) {
	_, err := cart.Parse("tea")
	require.Error(t, err)
	errors.Is(err, cart.ErrAmount) // want `unfinished-assertion`
}

func TestObjectComparisonDropped(t *testing.T) {
	got, err := cart.Parse("1.50")
	require.NoError(t, err)
	assert.ObjectsAreEqual(150, got) // want `unfinished-assertion`
}

func TestComparisonsUsed(t *testing.T) {
	got, err := cart.Parse("tea")
	assert.True(t, errors.Is(err, cart.ErrAmount))
	assert.True(t, reflect.DeepEqual(got, 0))
	assert.True(t, assert.ObjectsAreEqual(0, got))
}

func roundTrips(n uint16) bool { return cart.MustParse(cart.Format(int(n))) == int(n) }

func TestQuickResultDropped(t *testing.T) {
	require.True(t, roundTrips(0))
	quick.Check(roundTrips, nil) // want `unfinished-assertion`
}

func TestQuickResultUsed(t *testing.T) {
	require.NoError(t, quick.Check(roundTrips, nil))
}

func TestExpectWithoutMatcher(t *testing.T) {
	g := gomega.NewWithT(t)
	got, err := cart.Parse("1.50")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(got == 150) // want `unfinished-assertion`
}

func TestEventuallyWithoutMatcher(t *testing.T) {
	g := gomega.NewWithT(t)
	c := cart.New()
	g.Expect(c.Total()).To(gomega.BeZero())
	g.Eventually(c.Total).WithTimeout(time.Second) // want `unfinished-assertion`
}

func TestEventuallyWithMatcher(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Eventually(cart.New().Total).WithTimeout(time.Second).Should(gomega.BeZero())
}

func TestWantFieldNeverRead(t *testing.T) {
	for _, tc := range []struct {
		text string
		want int
	}{{text: "1.50", want: 150}, {text: "0.05", want: 5}} { // want `unfinished-assertion`
		_, err := cart.Parse(tc.text)
		assert.NoError(t, err)
	}
}

func TestExpectedFieldOfUnkeyedRowsNeverRead(t *testing.T) {
	for _, tc := range []struct {
		cents    int
		expected string
	}{{150, "1.50"}, {5, "0.05"}} { // want `unfinished-assertion`
		assert.NotEmpty(t, cart.Format(tc.cents))
	}
}

func TestUnreadFieldAlwaysZero(t *testing.T) {
	for _, tc := range []struct {
		amount  string
		wantErr bool
	}{{amount: "1.50", wantErr: false}, {amount: "0.05"}} {
		_, err := cart.Parse(tc.amount)
		assert.NoError(t, err)
	}
}

func TestRowPassedOnWhole(t *testing.T) {
	type row struct {
		cents int
		want  string
	}
	for _, tc := range []row{{150, "1.50"}, {5, "0.05"}} {
		assert.Equal(t, tc, row{tc.cents, cart.Format(tc.cents)})
	}
}

func checkAmounts(t *testing.T, rows []struct {
	in   string
	want int
}) {
	t.Helper()
	for _, tc := range rows {
		assert.Equal(t, tc.want, cart.MustParse(tc.in))
	}
}

func TestFieldReadThroughTwinStructType(t *testing.T) {
	checkAmounts(t, []struct {
		in   string
		want int
	}{{"1.50", 150}, {"0.05", 5}})
}

func TestExpectedTextPassedAsMessage(t *testing.T) {
	for _, tc := range []struct{ word, wantErr string }{{"tea", "cart: bad amount"}} {
		_, err := cart.Parse(tc.word)
		assert.Error(t, err, tc.wantErr) // want `unfinished-assertion`
	}
}

func TestLiteralErrorTextPassedAsMessage(t *testing.T) {
	_, err := cart.Parse("tea")
	assert.Error(t, err, "cart: bad amount") // want `unfinished-assertion`
}

func TestExplanationPassedAsMessage(t *testing.T) {
	_, err := cart.Parse("tea")
	assert.Error(t, err, "a word should be refused")
}

func TestExpectedErrorCheckedOnlyIfItOccurs(t *testing.T) {
	for _, tc := range []struct {
		input   string
		wantErr error
	}{{"tea", cart.ErrAmount}, {"1.50", nil}} {
		if _, err := cart.Parse(tc.input); err != nil {
			assert.ErrorIs(t, err, tc.wantErr) // want `unfinished-assertion`
		}
	}
}

func TestExpectedErrorCheckedOnBothBranches(t *testing.T) {
	for _, tc := range []struct {
		source  string
		wantErr error
	}{{"tea", cart.ErrAmount}, {"1.50", nil}} {
		if _, err := cart.Parse(tc.source); err != nil {
			assert.ErrorIs(t, err, tc.wantErr)
		} else if tc.wantErr != nil {
			t.Errorf("got no error, want %v", tc.wantErr)
		}
	}
}
