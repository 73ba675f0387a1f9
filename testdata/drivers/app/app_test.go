// Package app_test gets the same findings under every driver. Its effect lies three packages away, behind an interface.
package app_test

import (
	"testing"

	"fixtures.test/drivers/app"
)

func TestReal(t *testing.T) {
	if err := app.Online().Order(); err != nil {
		t.Fatal(err)
	}
}

func TestFake(t *testing.T) {
	if err := app.Offline().Order(); err != nil {
		t.Fatal(err)
	}
}
