package conf_test

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"fixtures.test/effects/conf"
	"fixtures.test/effects/fixture"
)

//go:embed testdata/app.conf
var embedded embed.FS

func TestDirectReadOfSystemFile(t *testing.T) {
	_, err := os.Open("/etc/cases.invalid/app.conf") // want "effect-file"
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestSubjectReadsSystemFile(t *testing.T) {
	_, err := conf.System() // want "effect-file"
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestFixtureRead(t *testing.T) {
	got, err := conf.Read("testdata/app.conf")
	require.NoError(t, err)
	assert.Equal(t, "level=info", got)
}

func TestFixtureElsewhereInTheModule(t *testing.T) {
	got, err := conf.Read(filepath.Join("..", "testdata", "common.conf"))
	require.NoError(t, err)
	assert.Equal(t, "level=warn", got)
}

func TestRelativePathLeavesTheModule(t *testing.T) {
	_, err := conf.Read("../../../cases.invalid.conf") // want "effect-file"
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestWriteIntoTheModule(t *testing.T) {
	defer os.Remove("testdata/scratch.conf") // want "effect-file"
	assert.NoError(t, conf.Write("testdata/scratch.conf", "level=debug"))
}

func TestFixedNameUnderSystemTempDir(t *testing.T) {
	path := filepath.Join(os.TempDir(), "cases-scratch.conf")
	defer os.Remove(path) // want "effect-file"
	assert.NoError(t, conf.Write(path, "level=debug"))
}

func TestTempDirThroughJoin(t *testing.T) {
	path := filepath.Join(fixture.Dir(t), "app.conf")
	require.NoError(t, conf.Write(path, "level=debug\n"))
	got, err := conf.Read(path)
	require.NoError(t, err)
	assert.Equal(t, "level=debug", got)
}

func TestMkdirTempAndCreateTemp(t *testing.T) {
	dir, err := os.MkdirTemp("", "conf")
	require.NoError(t, err)
	defer os.RemoveAll(dir)
	f, err := os.CreateTemp(os.TempDir(), "conf")
	require.NoError(t, err)
	defer os.Remove(f.Name())
	defer f.Close()
	assert.NoError(t, conf.Write(dir+"/app.conf", "level=debug"))
	assert.NoError(t, conf.Write(f.Name(), "level=debug"))
}

func TestTempDirThroughFieldsAndSprintf(t *testing.T) {
	a := conf.NewArchive(conf.Options{Dir: t.TempDir()})
	assert.NoError(t, a.Put(1, "level=debug"))
}

func TestSystemDirThroughFieldsAndSprintf(t *testing.T) {
	a := conf.NewArchive(conf.Options{Dir: conf.SystemDir})
	assert.ErrorIs(t, a.Put(1, "level=debug"), fs.ErrNotExist) // want "effect-file"
}

func TestTempDirThroughSetenv(t *testing.T) {
	t.Setenv("CASES_STATE_DIR", t.TempDir())
	assert.NoError(t, conf.SaveState("level=debug"))
}

func TestSystemDirThroughSetenv(t *testing.T) {
	t.Setenv("CASES_STATE_DIR", conf.SystemDir)
	assert.ErrorIs(t, conf.SaveState("level=debug"), fs.ErrNotExist) // want "effect-file"
}

func TestFileSystemOverSystemDir(t *testing.T) {
	_, err := conf.ReadFS(os.DirFS(conf.SystemDir), "app.conf") // want "effect-file"
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestEmbeddedAndMapFileSystems(t *testing.T) {
	want, err := conf.ReadFS(embedded, "testdata/app.conf")
	require.NoError(t, err)
	got, err := conf.ReadFS(fstest.MapFS{"app.conf": {Data: []byte("level=info")}}, "app.conf")
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestWorkingDirectoryAndAbs(t *testing.T) {
	dir, err := os.Getwd()
	require.NoError(t, err)
	got, err := filepath.Abs("app.conf")
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(dir, "app.conf"), got)
}
