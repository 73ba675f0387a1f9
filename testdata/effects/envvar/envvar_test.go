package envvar_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"fixtures.test/effects/envvar"
)

func TestOnlyReads(t *testing.T) {
	assert.NotEqual(t, "silent", envvar.Level())
}

func TestSubjectSetsVariable(t *testing.T) {
	require.NoError(t, envvar.Export("debug")) // want "effect-env"
	assert.Equal(t, "debug", envvar.Level())
}

func TestSetenvOfTheTest(t *testing.T) {
	t.Setenv("CASES_LEVEL", "debug")
	assert.Equal(t, "debug", envvar.Level())
}

func TestUnsetenv(t *testing.T) {
	require.NoError(t, os.Unsetenv("CASES_LEVEL")) // want "effect-env"
	assert.Empty(t, envvar.Level())
}

func TestChdirOfTheTest(t *testing.T) {
	t.Chdir(t.TempDir())
	dir, err := os.Getwd()
	require.NoError(t, err)
	assert.NotEqual(t, "envvar", filepath.Base(dir))
}

func TestChdirOfTheProcess(t *testing.T) {
	assert.NoError(t, os.Chdir("..")) // want "effect-env"
}

func TestClearenv(t *testing.T) {
	os.Clearenv() // want "effect-env"
	assert.Empty(t, envvar.Level())
}
