package review

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// Backslashes stop neither mentions nor references, which forges find in the rendered text.
// Only a code span stops them all. So text from the source is either a plain word or code.

// maxRunes bounds each piece of text, and so keeps a comment far below the forges' size limit.
const maxRunes = 400

var (
	plainWord = regexp.MustCompile(`\A(\pL\p{Ll}*(['-]\p{Ll}+)*|\p{Lu}+|\d{1,6})\z`)
	// A token is a quoted string, a word, or the punctuation after one.
	token     = regexp.MustCompile(`("(?:[^"\\]|\\.)*"|` + "`[^`]+`" + `|\S+?)([,.:;]?(?: |\z))`)
	backticks = regexp.MustCompile("`+")
)

// prose makes Markdown of a sentence that holds names and strings from the source. It must not start a line.
func prose(text string) string {
	var markdown strings.Builder
	var run string // neighbouring words of code share a span
	for _, m := range token.FindAllStringSubmatch(oneLine(text), -1) {
		word, after := m[1], m[2]
		if plainWord.MatchString(word) {
			if run != "" {
				markdown.WriteString(code(run) + " ")
			}
			markdown.WriteString(word + after)
			run = ""
		} else if run += word + " "; after != " " {
			markdown.WriteString(code(run) + after)
			run = ""
		}
	}
	return markdown.String()
}

// code makes a code span that the text cannot leave.
func code(text string) string {
	text = oneLine(text)
	longest := 0
	for _, run := range backticks.FindAllString(text, -1) {
		longest = max(longest, len(run))
	}
	if longest > 0 || text == "" {
		text = " " + text + " "
	}
	quotes := strings.Repeat("`", longest+1)
	return quotes + text + quotes
}

// oneLine takes out line breaks and invisible characters, and cuts what is too long.
func oneLine(text string) string {
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
	if cut := fmt.Sprintf("%.*s", maxRunes, text); cut != text {
		return cut + "…"
	}
	return text
}
