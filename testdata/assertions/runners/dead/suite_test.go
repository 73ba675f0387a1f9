package dead_test

import (
	"testing"

	"github.com/stretchr/testify/suite"
)

type DisabledSuite struct{ suite.Suite }

var _ suite.TestingSuite = (*DisabledSuite)(nil)

func (s *DisabledSuite) TestName() { s.NotEmpty(s.T().Name()) } // want `DisabledSuite.TestName never runs: no test gives DisabledSuite to suite.Run`

func disabledTestSuite(t *testing.T) { suite.Run(t, new(DisabledSuite)) }

type ListedSuite struct{ suite.Suite }

func (s *ListedSuite) TestName() { s.NotEmpty(s.T().Name()) }

var suites = []suite.TestingSuite{new(ListedSuite)}

func TestListed(t *testing.T) { suite.Run(t, suites[0]) }

type ExcludedSuite struct{ suite.Suite }

func (s *ExcludedSuite) TestName() { s.NotEmpty(s.T().Name()) }
