package orphans_test

import (
	"testing"

	"github.com/stretchr/testify/suite"

	"fixtures.test/assertions/cart"
)

type ForgottenSuite struct{ suite.Suite }

func (s *ForgottenSuite) TestMethodOfSuiteNeverRun() { // want `unreached-assertion`
	s.Equal("1.50", cart.Format(150))
}

type RememberedSuite struct{ suite.Suite }

func (s *RememberedSuite) TestMethodOfSuiteThatRuns() {
	s.Equal("1.50", cart.Format(150))
}

func TestRememberedSuite(t *testing.T) {
	suite.Run(t, new(RememberedSuite))
}
