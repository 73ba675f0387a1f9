package tool_test

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"

	"fixtures.test/effects/tool"
)

func TestCommandStarted(t *testing.T) {
	assert.Error(t, tool.Command("serve").Start()) // want "effect-exec"
}

func TestSubjectCollectsOutput(t *testing.T) {
	_, err := tool.Version() // want "effect-exec"
	assert.Error(t, err)
}

func TestCommandBuiltAndNeverUsed(t *testing.T) {
	assert.Equal(t, []string{tool.Path, "serve"}, tool.Command("serve").Args)
}

func TestBareNameSearchedAndRun(t *testing.T) {
	assert.NoError(t, exec.Command("true").Run()) // want "effect-exec"
}

func TestSearchPathOnly(t *testing.T) {
	assert.False(t, tool.Installed("cases-invalid-tool")) // want "effect-file"
}
