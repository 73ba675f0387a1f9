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
		last   []byte // the last token, as it lies in out
	)
	for i := 0; i < len(src); {
		token := src[i:endOfToken(src, i)]
		i += len(token)
		switch c := token[0]; {
		case c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '/' && len(token) > 1:
			space := byte(' ')
			if bytes.IndexByte(token, '\n') >= 0 {
				space, inFunc = '\n', inFunc && depth > 0
			}
			out = appendSpace(out, space)
			continue
		case c == '{' && depth == 0 && inFunc && string(last) != "struct" && string(last) != "interface":
			if end := endOfBlock(src, i); end > i {
				token, i, inFunc = []byte("{}"), end, false
			}
		case c == '{' || c == '(' || c == '[':
			depth++
		case c == '}' || c == ')' || c == ']':
			depth--
		case c == ';' && depth == 0:
			inFunc = false
		case depth == 0 && string(token) == "func" && bytes.HasSuffix(out, []byte("\n")):
			// After "=" this may also be a function literal, whose body may go just the same.
			inFunc = true
		}
		out = append(out, token...)
		last = out[len(out)-len(token):]
	}
	return out
}

// endOfToken takes a comment, a literal or a word as one token, and any other byte as its own.
func endOfToken(src []byte, start int) int {
	end := start + 1
	switch c := src[start]; {
	case c == '"' || c == '\'' || c == '`':
		return endOfLiteral(src, start)
	case c == '/':
		return max(end, endOfComment(src, start))
	case isWord(c):
		for end < len(src) && isWord(src[end]) {
			end++
		}
	}
	return end
}

// endOfBlock returns the end of the brace that closes one just before start, or start if there is none.
func endOfBlock(src []byte, start int) int {
	for i, depth := start, 1; i < len(src); i++ {
		switch src[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		case '"', '\'', '`', '/':
			i = endOfToken(src, i) - 1
		}
	}
	return start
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
