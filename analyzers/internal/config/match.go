package config

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// MatchFunction reports whether a pattern such as example.com/shop/check.Must* covers a
// function, named as by facts.Name. A star matches anything but a slash.
func MatchFunction(pattern, name string) bool {
	ok, _ := path.Match(plainReceiver.Replace(pattern), name) // Validate refuses bad patterns.
	return ok
}

// plainReceiver lets users write a method as Go's tools print it: (*example.com/shop.Cart).Add.
var plainReceiver = strings.NewReplacer("(*", "", "(", "", ")", "")

// MatchPath reports whether a glob covers a file, given with slashes from the root of its module.
func MatchPath(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = path.Clean(glob)
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
	})
}
