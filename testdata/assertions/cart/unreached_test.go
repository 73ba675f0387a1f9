package cart_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"fixtures.test/assertions/cart"
)

func TestLoopOverEmptyTable(t *testing.T) {
	require.Equal(t, "0.00", cart.Format(0))
	rows := []struct {
		n    int
		want string
	}{}
	for _, tc := range rows { // want `unreached-assertion`
		assert.Equal(t, tc.want, cart.Format(tc.n))
	}
}

func TestLoopOverTableFilledLater(t *testing.T) {
	rows := map[int]string{}
	rows[150] = "1.50"
	for cents, want := range rows {
		assert.Equal(t, want, cart.Format(cents))
	}
}

func TestClosureThatNothingCalls(t *testing.T) {
	c := cart.New()
	c.Add("tea", 150)
	check := func(it cart.Item) { assert.Equal(t, "tea", it.Name) } // want `unreached-assertion`
	_ = check
	assert.Equal(t, 150, c.Total())
}

func TestClosureHandedToSubject(t *testing.T) {
	c := cart.New()
	c.Add("tea", 150)
	check := func(it cart.Item) { assert.Equal(t, "tea", it.Name) }
	c.Each(check)
}

func TestGoroutineNeverAwaited(t *testing.T) {
	go func() { // want `unreached-assertion`
		if got := cart.Format(150); got != "1.50" {
			t.Errorf("got %q, want 1.50", got)
		}
	}()
}

func TestGoroutineAwaited(t *testing.T) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		assert.Equal(t, "1.50", cart.Format(150))
	}()
	<-done
}

func TestGoroutineJoinedThroughPipe(t *testing.T) {
	r, w := io.Pipe()
	go func() {
		defer w.Close()
		_, err := io.WriteString(w, cart.Format(150))
		assert.NoError(t, err)
	}()
	got, err := io.ReadAll(r)
	require.NoError(t, err)
	assert.Equal(t, "1.50", string(got))
}

func TestServerLoopInGoroutine(t *testing.T) {
	client, server := net.Pipe()
	defer client.Close()
	go func() {
		for lines := bufio.NewScanner(server); lines.Scan(); {
			cents, err := cart.Parse(lines.Text())
			assert.NoError(t, err)
			fmt.Fprintln(server, cents)
		}
	}()
	fmt.Fprintln(client, "1.50")
	reply, err := bufio.NewReader(client).ReadString('\n')
	require.NoError(t, err)
	assert.Equal(t, "150\n", reply)
}
