package effects

import (
	"testing"

	"github.com/stretchr/testify/suite"
)

type Store struct{ suite.Suite }

//testlint:effects net
func TestStore(t *testing.T) { suite.Run(t, new(Store)) }

func (s *Store) TestDeclaredOnTheRunner() {
	reach("net")
	reach("exec") // want "found"
}
