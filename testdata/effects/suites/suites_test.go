package suites_test

import (
	"testing"

	"github.com/stretchr/testify/suite"

	"fixtures.test/effects/values"
)

type Suite struct {
	suite.Suite
	given, perSuite, perTest values.Waiter
}

func TestSuite(t *testing.T) { suite.Run(t, &Suite{given: values.Slow{}}) }

func (s *Suite) SetupSuite() { s.perSuite = values.Slow{} }

func (s *Suite) SetupTest() { s.perTest = &values.Fast{} }

func (s *Suite) TestGivenByTheRunner() {
	values.Await(s.given) // want "Suite.TestGivenByTheRunner sleeps"
}

func (s *Suite) TestReplacesForItself() {
	s.perSuite = &values.Fast{}
	values.Await(s.perSuite)
}

func (s *Suite) TestSetUpForTheSuite() {
	s.Run("in a subtest", func() {
		values.Await(s.perSuite) // want "effect-sleep"
	})
}

func (s *Suite) TestSetUpForTheTest() { values.Await(s.perTest) }

func (s *Suite) TestTemporaryDirectory() { s.NoError(values.Save(s.T().TempDir(), "state")) }
