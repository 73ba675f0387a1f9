package cart_test

import (
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"fixtures.test/assertions/cart"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestGoldenAlwaysRewritten(t *testing.T) {
	got := cart.Format(150)
	require.NoError(t, os.WriteFile("testdata/amount.golden", []byte(got), 0o644))
	want, err := os.ReadFile("testdata/amount.golden")
	require.NoError(t, err)
	assert.Equal(t, string(want), got) // want `vacuous-assertion`
}

func TestGoldenRewrittenUnderFlag(t *testing.T) {
	got := cart.Format(150)
	if *update {
		require.NoError(t, os.WriteFile("testdata/amount.golden", []byte(got), 0o644))
	}
	want, err := os.ReadFile("testdata/amount.golden")
	require.NoError(t, err)
	assert.Equal(t, string(want), got)
}

func TestGoldenRewrittenUnderVariable(t *testing.T) {
	got := cart.Format(150)
	if os.Getenv("UPDATE_GOLDEN") != "" {
		require.NoError(t, os.WriteFile("testdata/amount.golden", []byte(got), 0o644))
	}
	want, err := os.ReadFile("testdata/amount.golden")
	require.NoError(t, err)
	assert.Equal(t, string(want), got)
}
