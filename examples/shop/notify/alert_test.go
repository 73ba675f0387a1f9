package notify_test

import (
	"context"
	"testing"

	"example.com/shop/notify"
)

func TestAlertIsSent(t *testing.T) {
	svc := notify.New(&notify.Webhook{URL: "https://hooks.example.com/on-call"})
	err := svc.Alert(t.Context(), "disk full")
	if err != nil {
		t.Fatal(err)
	}
}

type inbox struct{ last string }

func (i *inbox) Post(_ context.Context, message string) error {
	i.last = message
	return nil
}

// This test makes the same call, and gets no finding: its own poster is a fake.
func TestAlertNamesTheProblem(t *testing.T) {
	var box inbox
	if err := notify.New(&box).Alert(t.Context(), "disk full"); err != nil {
		t.Fatal(err)
	}
	if want := "ALERT: disk full"; box.last != want {
		t.Errorf("posted %q, want %q", box.last, want)
	}
}
