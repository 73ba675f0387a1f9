package flow_test

import (
	"sort"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"fixtures.test/effects/flow"
	"fixtures.test/effects/notify"
	"fixtures.test/effects/tool"
)

func TestOnceThatDials(t *testing.T) {
	assert.Error(t, flow.Announce()) // want "effect-net"
}

func TestOnceThatComputes(t *testing.T) {
	assert.Equal(t, 9, flow.Square(3))
}

func TestCallbackThatDials(t *testing.T) {
	assert.Error(t, flow.Each([]string{"disk full"}, notify.Alert)) // want "effect-net"
}

func TestCallbackThatCounts(t *testing.T) {
	n := 0
	require.NoError(t, flow.Each([]string{"a", "b"}, func(string) error { n++; return nil }))
	assert.Equal(t, 2, n)
}

func TestSortCallbackThatSearchesPath(t *testing.T) {
	names := []string{"cases-invalid-b", "cases-invalid-a"}
	sort.Slice(names, func(i, j int) bool { return tool.Installed(names[i]) && !tool.Installed(names[j]) }) // want "effect-file"
	assert.Len(t, names, 2)
}

func TestSortCallbackThatCompares(t *testing.T) {
	names := []string{"b", "a"}
	sort.Slice(names, func(i, j int) bool { return names[i] < names[j] })
	assert.Equal(t, []string{"a", "b"}, names)
}

func TestTypeArgumentThatRunsProgram(t *testing.T) {
	assert.Equal(t, "unknown", flow.Or(flow.Installed{}, "unknown")) // want "effect-exec"
}

func TestTypeArgumentThatHoldsValue(t *testing.T) {
	assert.Equal(t, "1.2", flow.Or(flow.Fixed[string]{V: "1.2"}, "unknown"))
}

func TestMutualRecursionThatSleeps(t *testing.T) {
	assert.Equal(t, 2, flow.Countdown(2)) // want "effect-sleep"
}

func TestMutualRecursionThatComputes(t *testing.T) {
	assert.True(t, flow.Even(4))
}

func TestGoroutineThatDials(t *testing.T) {
	assert.Error(t, <-flow.AlertLater("disk full")) // want "effect-net"
}

func TestGoroutineThatComputes(t *testing.T) {
	assert.Equal(t, "<alert: disk full>", <-flow.PreviewLater("disk full"))
}

func TestReflectiveCallOfUnknownFunction(t *testing.T) {
	assert.Equal(t, 7, flow.Invoke(flow.Fixed[int]{V: 7}, "Value"))
}
