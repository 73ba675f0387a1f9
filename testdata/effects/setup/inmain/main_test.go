package inmain_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"fixtures.test/effects/notify"
)

var alertErr error

func TestMain(m *testing.M) {
	alertErr = notify.Alert("starting") // want "effect-net"
	os.Exit(m.Run())
}

func TestAfterMainThatDials(t *testing.T) {
	assert.ErrorContains(t, alertErr, "pager.invalid")
}
