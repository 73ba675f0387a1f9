// A comment before the clause.
package moves // want `plain_test.go uses only the exported API of moves`

import (
	"strconv"
	"testing" // A comment on an import.
)

// labelled embeds the subject.
type labelled struct {
	*Range
	label string
}

func (l labelled) describe() string { return l.label + strconv.Itoa(l.Range.Width()) }

func TestKeysAndEmbedding(t *testing.T) {
	l := labelled{Range: &Range{Low: 1, High: 4}, label: "small"}
	names := map[Side]string{Left: "left"} // This key is a constant.
	t.Log(l.describe(), names, []Range{{1, 2}}, Range.Width(Default), Box[Range]{Item: Default}.Promoted())
	t.Log("moves.Range is a type of the code, and it moves.")
}
