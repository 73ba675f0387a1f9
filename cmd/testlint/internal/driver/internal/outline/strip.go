package outline

import "bytes"

// strip empties the bodies of a file's functions and drops its comments and blank lines,
// much faster than a parser would skip them. It overwrites src.
// Source with a syntax error gives nonsense.
func strip(src []byte) []byte {
	out := src[:0]
	var (
		depth  int    // of brackets of any kind
		inFunc bool   // within the signature of a top-level function
		inBody bool   // within its body
		word   []byte // the last token, if that was a word; it lies in out
	)
	for i := 0; i < len(src); {
		c, end := src[i], i+1
		if inBody && !matters[c] {
			i++
			continue
		}
		keep := !inBody
		switch c {
		case '"', '\'', '`':
			end, word = endOfLiteral(src, i), nil
		case '/':
			if comment := src[i:endOfComment(src, i)]; len(comment) > 0 {
				space := byte(' ')
				if bytes.IndexByte(comment, '\n') >= 0 {
					space = '\n'
				}
				if i += len(comment); keep {
					out = appendSpace(out, space)
				}
				continue
			}
		case '{', '(', '[':
			if c == '{' && depth == 0 && inFunc && string(word) != "struct" && string(word) != "interface" {
				inBody = true
			}
			depth, word = depth+1, nil
		case '}', ')', ']':
			if depth, word = depth-1, nil; depth == 0 && inBody {
				inFunc, inBody, keep = false, false, true
			}
		case '\n':
			inFunc, out, keep = inFunc && depth > 0, appendSpace(out, '\n'), false
		case ';':
			inFunc = inFunc && depth > 0
		case ' ', '\t', '\r':
			out, keep = appendSpace(out, ' '), false
		default:
			for isWord(c) && end < len(src) && isWord(src[end]) {
				end++
			}
			startsLine := len(out) > 0 && out[len(out)-1] == '\n'
			out = append(out, src[i:end]...)
			word, keep = out[len(out)-(end-i):], false
			// After "=" a line may also start with a function literal, whose body may go just the same.
			inFunc = inFunc || depth == 0 && startsLine && string(word) == "func"
		}
		if keep {
			out = append(out, src[i:end]...)
		}
		i = end
	}
	return out
}

// appendSpace adds a blank or a line break, and makes one of several, so that layout does not change an outline.
func appendSpace(out []byte, space byte) []byte {
	switch last := len(out) - 1; {
	case last < 0 || out[last] == '\n':
		return out
	case out[last] == ' ':
		out = out[:last]
	}
	return append(out, space)
}

// matters marks the bytes that bear on where a body ends.
var matters = [256]bool{'"': true, '\'': true, '`': true, '/': true, '{': true, '}': true, '(': true, ')': true, '[': true, ']': true}

func isWord(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}

func endOfLiteral(src []byte, start int) int {
	quote := src[start]
	for i := start + 1; i < len(src); i++ {
		if src[i] == quote {
			return i + 1
		}
		if src[i] == '\\' && quote != '`' {
			i++
		}
	}
	return len(src)
}

// endOfComment returns start if no comment begins there.
func endOfComment(src []byte, start int) int {
	switch rest := src[start:]; {
	case bytes.HasPrefix(rest, []byte("//")):
		if n := bytes.IndexByte(rest, '\n'); n >= 0 {
			return start + n
		}
		return len(src)
	case bytes.HasPrefix(rest, []byte("/*")):
		if n := bytes.Index(rest[2:], []byte("*/")); n >= 0 {
			return start + n + 4
		}
	}
	return start
}
