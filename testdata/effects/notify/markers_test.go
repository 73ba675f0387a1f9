package notify_test

import (
	"os"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"fixtures.test/effects/fixture"
	"fixtures.test/effects/notify"
	"fixtures.test/effects/tool"
)

func TestAlertIntegration(t *testing.T) {
	assert.Error(t, notify.Alert("disk full"))
}

func TestE2EAlert(t *testing.T) {
	assert.Error(t, notify.Alert("disk full"))
}

func TestIntegrationStillNeedsACheck(t *testing.T) {
	_ = notify.Alert("disk full")
}

func TestSkipUnderShort(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	assert.Error(t, notify.Alert("disk full"))
}

func TestSkipUnderShortInHelper(t *testing.T) {
	fixture.Long(t)
	assert.Error(t, notify.Alert("disk full"))
}

func TestSkipUnderEnvironmentVariable(t *testing.T) {
	if os.Getenv("CASES_PAGER") == "" {
		t.Skip("CASES_PAGER is not set")
	}
	assert.Error(t, notify.Alert("disk full"))
}

func TestSkipUnderOperatingSystem(t *testing.T) {
	if runtime.GOOS == "plan9" {
		t.Skip("not supported")
	}
	assert.Error(t, notify.Alert("disk full")) // want "effect-net"
}

//testlint:effects net,exec
func TestDirectiveDeclaresBothEffects(t *testing.T) {
	assert.Error(t, notify.Alert("disk full"))
	assert.Error(t, tool.Command("version").Run())
}

//testlint:effects net
func TestDirectiveDeclaresOneEffectOfTwo(t *testing.T) {
	assert.Error(t, notify.Alert("disk full"))
	assert.Error(t, tool.Command("version").Run()) // want "effect-exec"
}

func TestNeighbourOfDirective(t *testing.T) {
	assert.Error(t, notify.Alert("disk full")) // want "effect-net"
}
