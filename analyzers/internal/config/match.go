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
// Globs start there too: it is the one place that the command, go vet and golangci-lint all know.
// A glob that begins with a module's path and a colon holds for that module alone.
// Rules call it as Inventory.MatchPath(globs, pos).
func MatchPath(globs []string, module, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		only, glob := splitGlob(glob)
		return (only == "" || only == module) &&
			(doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file))
	})
}

func splitGlob(glob string) (module, pattern string) {
	if module, pattern, ok := strings.Cut(glob, ":"); ok {
		return module, pattern
	}
	return "", glob
}
