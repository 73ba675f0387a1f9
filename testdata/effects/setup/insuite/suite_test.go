package insuite_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/suite"

	"fixtures.test/effects/notify"
)

type PagerSuite struct {
	suite.Suite
	alertErr error
}

func TestPagerSuite(t *testing.T) {
	suite.Run(t, new(PagerSuite))
}

func (s *PagerSuite) SetupSuite() {
	s.alertErr = notify.Alert("starting") // want "effect-net"
}

func (s *PagerSuite) TestAfterSetUpThatDials() {
	s.ErrorContains(s.alertErr, "pager.invalid")
}

func (s *PagerSuite) TestMethodWithItsOwnSleep() {
	time.Sleep(time.Millisecond) // want "effect-sleep"
	s.Error(s.alertErr)
}
