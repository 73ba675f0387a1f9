package configured_test

import (
	"testing"

	"fixtures.test/effects/notify"
	"fixtures.test/effects/values"
)

func TestHarmlessByOverride(t *testing.T) { _ = notify.Alert("down") }

func TestEffectByOverride(t *testing.T) {
	values.Wake() // want "effect-exec"
}

func TestLiveByName(t *testing.T) { values.Nap() }

func TestNotLive(t *testing.T) {
	values.Nap() // want "effect-sleep"
}
