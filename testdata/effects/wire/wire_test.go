package wire_test

import (
	"bytes"
	"crypto/x509"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"fixtures.test/effects/wire"
)

func TestWriterAndStringerInMemory(t *testing.T) {
	var buf bytes.Buffer
	var s fmt.Stringer = time.Second
	require.NoError(t, wire.Write(&buf, s.String()))
	assert.Equal(t, "1s\n", buf.String())
}

func TestStandardStreams(t *testing.T) {
	assert.NoError(t, wire.Write(os.Stdout, "hello"))
	assert.NoError(t, wire.Write(os.Stderr, "hello"))
}

func TestOperatingSystemPipe(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer r.Close()
	defer w.Close()
	assert.NoError(t, wire.Write(w, "hello"))
}

func TestConnectionOverPipe(t *testing.T) {
	client, server := net.Pipe()
	defer client.Close()
	go io.Copy(io.Discard, server)
	assert.NoError(t, wire.Write(client, "hello"))
}

func TestLoadsOfTheStandardLibrary(t *testing.T) {
	zone, err := time.LoadLocation("Europe/Paris")
	require.NoError(t, err)
	assert.Equal(t, "Europe/Paris", zone.String())
	assert.Equal(t, "image/png", mime.TypeByExtension(".png"))
	_, err = x509.SystemCertPool()
	assert.NoError(t, err)
	_, err = http.ProxyFromEnvironment(httptest.NewRequest("GET", "http://status.invalid/", nil))
	assert.NoError(t, err)
}
