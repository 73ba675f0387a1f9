// Package prose reads the names and comments in which tests say what they are about.
package prose

import (
	"regexp"
	"strings"
	"unicode"
)

// wordStart finds the places in an identifier where a word begins: inHTTPServer2Go.
var wordStart = regexp.MustCompile(`(\p{Ll}|\d)(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})|(\pL)(\d)`)

// Spaced puts text in lower case, with spaces between the words of its identifiers.
func Spaced(text string) string {
	for range 2 { // Matches overlap in a word of one letter.
		text = wordStart.ReplaceAllString(text, "$1$3$5 $2$4$6")
	}
	return strings.ToLower(strings.ReplaceAll(text, "_", " "))
}

// Words returns the runs of letters of Spaced.
func Words(text string) []string {
	return strings.FieldsFunc(Spaced(text), func(r rune) bool { return !unicode.IsLetter(r) })
}
