package backoff_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"fixtures.test/effects/backoff"
	"fixtures.test/effects/conf"
)

func TestSubjectSleeps(t *testing.T) {
	assert.GreaterOrEqual(t, backoff.Pause(1), 2*time.Millisecond) // want "effect-sleep"
}

func TestDurationsWithoutSleep(t *testing.T) {
	assert.Equal(t, 2*time.Millisecond, backoff.Delay(1))
}

func TestSleepsInsideBubble(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Hour)
		assert.Equal(t, 2*time.Millisecond, backoff.Pause(1))
	})
}

func TestSleepAfterBubble(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		assert.Equal(t, 2*time.Millisecond, backoff.Pause(1))
	})
	time.Sleep(time.Millisecond) // want "effect-sleep"
}

func TestFileReadInsideBubble(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, err := conf.System() // want "effect-file"
		assert.Error(t, err)
	})
}
