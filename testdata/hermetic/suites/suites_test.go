package suites_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/suite"
)

func escape() {
	time.Sleep(time.Millisecond)
	fmt.Println("ESCAPED")
}

// One method can be left out alone.
type Mixed struct{ suite.Suite }

func TestMixed(t *testing.T) { suite.Run(t, new(Mixed)) }
func (*Mixed) TestSleeps()   { escape() }
func (*Mixed) TestPure()     { fmt.Println("KEPT") }

// A method that another calls takes the whole suite with it.
type Tangled struct{ suite.Suite }

func TestTangled(t *testing.T)  { suite.Run(t, new(Tangled)) }
func (*Tangled) TestCalled()    { escape() }
func (s *Tangled) TestCalling() { s.TestCalled() }
func (*Tangled) TestPure()      { fmt.Println("ESCAPED") }

// So does the suite's set-up.
type SlowSetUp struct{ suite.Suite }

func TestSlowSetUp(t *testing.T) { suite.Run(t, new(SlowSetUp)) }
func (*SlowSetUp) SetupSuite()   { escape() }
func (*SlowSetUp) TestPure()     {}
