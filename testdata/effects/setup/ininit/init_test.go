package ininit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"fixtures.test/effects/conf"
	"fixtures.test/effects/notify"
)

var _, systemErr = conf.System() // want "effect-file"

var preview = notify.Preview("starting")

var alertErr error

func init() {
	alertErr = notify.Alert("starting") // want "effect-net"
}

func TestAfterInitialisersWithEffects(t *testing.T) {
	assert.ErrorContains(t, systemErr, "app.conf")
	assert.ErrorContains(t, alertErr, "pager.invalid")
	assert.Equal(t, "<alert: starting>", preview)
}
