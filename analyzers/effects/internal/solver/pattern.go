package solver

import (
	"net/netip"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A string is tracked as a pattern: its known parts, with a mark for each part that is
// not known. Where a path or an address leads can be read from the pattern.
const (
	wild       = "\x01" // any text
	tempMark   = "\x02" // a directory made for the test
	moduleMark = "\x03" // a directory on the way to the test's module

	moduleRoot = above + above + above + above
	above      = "/" + moduleMark

	tempPath     = "/" + tempMark + "/" + tempMark + "/" + tempMark
	loopbackAddr = "127.0.0.1:" + wild

	longestPattern = 300
)

func text(pattern string) *value {
	for strings.Contains(pattern, wild+wild) {
		pattern = strings.ReplaceAll(pattern, wild+wild, wild)
	}
	switch {
	case pattern == "":
		return zero
	case pattern == wild:
		return vague
	case len(pattern) > longestPattern:
		pattern = origin(pattern)
	}
	return &value{kind: isText, text: pattern}
}

// known returns the start of a pattern, up to its first mark.
func known(pattern string) string {
	for i := range len(pattern) {
		if wild[0] <= pattern[i] && pattern[i] <= moduleMark[0] {
			return pattern[:i]
		}
	}
	return pattern
}

func exact(pattern string) bool { return len(known(pattern)) == len(pattern) }

// pattern returns an atom as text.
func (v *value) pattern() string {
	switch v.kind {
	case isZero:
		return ""
	case isText:
		return v.text
	case isInt:
		return strconv.FormatInt(v.num, 10)
	default:
		return wild
	}
}

// origin returns one of a few patterns, which keeps only where a string leads.
func origin(pattern string) string {
	_, rest, isURL := strings.Cut(pattern, "://")
	switch {
	case strings.Contains(pattern, tempMark):
		return tempPath + wild
	case strings.HasPrefix(pattern, moduleRoot):
		return moduleRoot + "/" + wild
	case isURL && reachOf(rest) == local, strings.HasPrefix(pattern, "127.0.0.1:"):
		return strings.TrimSuffix(pattern[:len(pattern)-len(rest)], pattern) + loopbackAddr
	case isURL && reachOf(rest) == remote:
		return "http://host" + wild
	}
	return wild
}

// matches reports whether a pattern can be the given text.
func matches(pattern, s string) bool {
	parts := strings.Split(pattern, wild)
	if len(parts) == 1 {
		return pattern == s
	}
	s, ok := strings.CutPrefix(s, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, s, ok = strings.Cut(s, part)
		}
	}
	return ok && strings.HasSuffix(s, parts[len(parts)-1])
}

// combine applies a function to every combination of patterns.
func combine(f func(patterns []string) string, values ...*value) *value {
	var all *value
	patterns := make([]string, len(values))
	budget := 2 * mostConstants
	var choose func(i int)
	choose = func(i int) {
		if i == len(values) {
			all, budget = join(all, text(f(patterns))), budget-1
			return
		}
		if values[i] == nil {
			patterns[i] = wild
			choose(i + 1)
		}
		for j := range values[i].size() {
			if j > 0 && budget < 0 {
				all = join(all, vague)
				return
			}
			patterns[i] = values[i].atom(j).pattern()
			choose(i + 1)
		}
	}
	choose(0)
	return all.from(values...)
}

func concat(values ...*value) *value {
	return combine(func(p []string) string { return strings.Join(p, "") }, values...)
}

func joinPath(values ...*value) *value {
	return combine(func(p []string) string { return path.Join(p...) }, values...)
}

// A reach says where an address leads.
type reach int

const (
	unsure  reach = iota
	local         // loopback
	unnamed       // no host: this machine to a dial, all interfaces to a listen
	remote
)

// hostOf returns the host of "host:port", or of what follows the scheme of a URL.
func hostOf(address string) string {
	if end := strings.IndexAny(address, "/?"); end >= 0 {
		address = address[:end]
	}
	address = address[strings.LastIndex(address, "@")+1:]
	if host, _, ok := strings.Cut(strings.TrimPrefix(address, "["), "]"); ok {
		return host
	}
	if strings.Count(address, ":") == 1 {
		address, _, _ = strings.Cut(address, ":")
	}
	return address
}

func reachOf(address string) reach {
	host := strings.ToLower(strings.TrimSuffix(hostOf(address), "."))
	ip, _ := netip.ParseAddr(host)
	switch {
	case host == "" || ip.IsUnspecified():
		return unnamed
	case ip.IsLoopback(), strings.HasPrefix(host, "127."), host == "localhost", strings.HasPrefix(host, "localhost"+wild), strings.HasSuffix(host, ".localhost"):
		return local
	case ip.IsValid(), remoteHost().MatchString(host):
		return remote
	}
	return unsure
}

// remoteHost matches a name or address of which enough is known: its start, or its domain.
var remoteHost = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([a-z][\w.-]*|\d+\.[\w.-]+)[\w.\x01-]*$|^\x01[\w.\x01-]*\.[a-z]{2,}\x01?$`)
})

// readable shows a pattern to the user.
var readable = strings.NewReplacer(moduleRoot+"/", "", moduleRoot, ".",
	above+above+above, "..", above+above, "../..", above, "../../..",
	tempPath, "$TEMP", tempMark, "$TEMP", wild, "…", "/$", "$")
