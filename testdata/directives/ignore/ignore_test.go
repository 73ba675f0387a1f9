package ignore

import "testing"

func bad(...string)   {}
func reach(...string) {}

func TestOnALine(t *testing.T) {
	bad() //testlint:ignore bad it is known
	bad() // want "found"
	//testlint:ignore bad it is known
	bad()
	bad() // want "found"

	//testlint:ignore bad an empty line and
	// more comments may come between

	bad()
	bad() // want "found"
}

func TestOnAStatement(t *testing.T) {
	//testlint:ignore bad it is known
	t.Run("above", func(t *testing.T) {
		bad()
	})
	t.Run("beside", func(t *testing.T) { //testlint:ignore bad it is known
		bad()
	})
	t.Run("after", func(t *testing.T) {
		bad() // want "found"
	})
}

// TestOnATest has a doc comment.
//
//testlint:ignore bad it is known
func TestOnATest(t *testing.T) {
	bad()
	reach() // want "found"
	bad()
}

func setUpTestOnATest() { bad() }

func setUpTestOnALine() { bad() } // want "found"

func TestSpellings(t *testing.T) {
	bad()             //testlint:ignore mocks a family
	bad()             // testlint:ignore bad a space
	bad()             // TestLint: Ignore BAD: letter case
	bad()             /* testlint:ignore bad a block comment */
	bad()             //testlint:ignore	bad	-- #12
	bad()             //testlint:ignore bad no-break spaces
	_, _ = bad, reach //testlint:ignore picky a rule that is off is not stale
	if bad(); true {  //testlint:ignore bad, reach two rules
		reach()
	}
}

// testlint: this is prose, and so is
//
//	//testlint:ignore bad an example
func TestProse(t *testing.T) {
	bad() // want "found"
}
