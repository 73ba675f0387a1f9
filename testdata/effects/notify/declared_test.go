//testlint:effects net

package notify_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"fixtures.test/effects/notify"
)

func TestFileDirectiveCoversDial(t *testing.T) {
	assert.Error(t, notify.Alert("disk full"))
}

func TestFileDirectiveDoesNotCoverSleep(t *testing.T) {
	time.Sleep(time.Millisecond) // want "effect-sleep"
	assert.Error(t, notify.Alert("disk full"))
}
