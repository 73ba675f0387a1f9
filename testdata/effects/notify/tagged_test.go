//go:build integration

package notify_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"fixtures.test/effects/notify"
)

func TestMarkedByBuildTag(t *testing.T) {
	assert.Error(t, notify.Alert("disk full"))
}
