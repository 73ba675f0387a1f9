package single

import "testing"

func TestUnexported(t *testing.T) { t.Log(add(1, 2)) }

func TestExportedOnly(t *testing.T) { t.Log(Double(1)) } // want `TestExportedOnly uses only the exported API of single`

func four() int { return Double(2) }

func TestExportedThroughHelper(t *testing.T) { t.Log(four()) } // want `TestExportedThroughHelper uses only`

var three = add(1, 2)

func TestUnexportedThroughVariable(t *testing.T) { t.Log(Double(three)) }

type adder struct{}

func (adder) String() string { return string(rune(add(1, 2))) }

func TestUnexportedThroughMethod(t *testing.T) { t.Log(Double(1), adder{}) }

func TestNeverUsesThePackage(t *testing.T) { t.Log(1) }
