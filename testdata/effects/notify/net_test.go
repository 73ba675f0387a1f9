package notify_test

import (
	"fmt"
	"net"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"fixtures.test/effects/conf"
	"fixtures.test/effects/notify"
)

func TestDirectDial(t *testing.T) {
	_, err := net.Dial("tcp", "pager.invalid:7000") // want "effect-net"
	assert.Error(t, err)
}

func TestNameLookup(t *testing.T) {
	_, err := net.LookupHost("pager.invalid") // want "effect-net"
	assert.Error(t, err)
}

func TestDialThreePackagesDown(t *testing.T) {
	assert.Error(t, notify.Alert("disk full")) // want "effect-net"
}

func TestPureFunctionThreePackagesDown(t *testing.T) {
	assert.Equal(t, "<alert: disk full>", notify.Preview("disk full"))
}

func TestRemoteAddressPassedDown(t *testing.T) {
	assert.Error(t, notify.AlertAt("backup.invalid:7000", "disk full")) // want "effect-net"
}

func TestLoopbackAddressPassedDown(t *testing.T) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer l.Close()
	assert.NoError(t, notify.AlertAt(l.Addr().String(), "disk full"))
}

func TestListenOnAllInterfaces(t *testing.T) {
	l, err := net.Listen("tcp", ":0") // want "effect-net"
	require.NoError(t, err)
	assert.NoError(t, l.Close())
}

func TestLocalhostAndDialToBarePort(t *testing.T) {
	l, err := net.Listen("tcp", "localhost:0")
	require.NoError(t, err)
	defer l.Close()
	port := l.Addr().(*net.TCPAddr).Port
	assert.NoError(t, notify.AlertAt(fmt.Sprintf(":%d", port), "disk full"))
}

func TestUnixSocket(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s")
	l, err := net.Listen("unix", path)
	require.NoError(t, err)
	defer l.Close()
	conn, err := net.Dial("unix", path)
	require.NoError(t, err)
	assert.NoError(t, conn.Close())
}

func TestDialInCleanup(t *testing.T) {
	t.Cleanup(func() { _ = notify.Alert("finished") }) // want "effect-net"
	assert.NotEmpty(t, notify.Preview("started"))
}

func TestDialInSubtest(t *testing.T) {
	t.Run("alert", func(t *testing.T) { assert.Error(t, notify.Alert("disk full")) }) // want "effect-net"
}

func TestNoDialInSubtest(t *testing.T) {
	t.Run("preview", func(t *testing.T) { assert.NotEmpty(t, notify.Preview("disk full")) })
}

func TestThreeKindsOfEffect(t *testing.T) {
	_, err := conf.System() // want "effect-file"
	assert.Error(t, err)
	time.Sleep(time.Millisecond)                      // want "effect-sleep"
	assert.Error(t, notify.Alert("no configuration")) // want "effect-net"
}

func BenchmarkAlert(b *testing.B) {
	for b.Loop() {
		_ = notify.Alert("disk full")
	}
}
