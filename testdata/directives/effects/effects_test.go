package effects

import "testing"

func bad(...string)   {}
func reach(...string) {}

//testlint:effects net, exec
func TestDeclared(t *testing.T) {
	reach("net")
	reach("net:loopback")
	reach("exec")
	reach("sleep") // want "found"
	bad()          // want "found"
}

func setUpTestDeclared() {
	reach("net")
	reach("sleep") // want "found"
}

//testlint:effects fs-write it builds a project
func TestWritingCoversReading(t *testing.T) {
	reach("fs-write:temp")
	reach("fs-read")
	reach("fs-read:fixture")
}

//testlint:effects fs-read net:loopback fs-write:temp
func TestTheNarrowDoesNotCoverTheWide(t *testing.T) {
	reach("net:loopback")
	reach("fs-write") // want "found"
	reach("net")      // want "found"
}

func TestDeclaredInside(t *testing.T) {
	reach("sleep")
	//testlint:effects sleep
}

//testlint:effects net
func TestNeverStale(t *testing.T) {}

func TestUndeclared(t *testing.T) {
	reach("net") // want "found"
}

//testlint:effects exec
func TestMain(m *testing.M) {
	reach("exec")
	m.Run()
}
