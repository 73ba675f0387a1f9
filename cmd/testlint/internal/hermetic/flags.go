package hermetic

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Flags are the user's flags for go test. They all pass through, but some also concern testlint.
type Flags struct {
	Tags []string // what the build adds to the files that are analysed

	args      []string
	run, skip []*regexp.Regexp // on the names of top-level tests
}

// switches are the flags of go test that take no value.
var switches = strings.Fields("a artifacts asan benchmem buildvcs c cover failfast fullpath json linkshared modcacherw msan n race short trimpath v work x")

// ParseFlags reads what follows -- on the command line. Tags are those given to testlint itself.
func ParseFlags(args, tags []string) (*Flags, error) {
	f := &Flags{Tags: tags}
	var implied []string
	for i := 0; i < len(args) && args[i] != "-args" && args[i] != "--args"; i++ {
		if !strings.HasPrefix(args[i], "-") {
			return nil, fmt.Errorf("%s is not a flag of go test: name packages before --", args[i])
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		name = strings.TrimPrefix(name, "test.")
		takesNext := !hasValue && !slices.Contains(switches, name) && i+1 < len(args)
		if takesNext && (!strings.HasPrefix(args[i+1], "-") || name == "run" || name == "skip") {
			i++
			value = args[i]
		}
		var err error
		switch name {
		case "C", "overlay":
			err = fmt.Errorf("go test's -%s would run other files than testlint has analysed", name)
		case "tags":
			f.Tags = strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' }) // The last one counts.
		case "race", "msan", "asan":
			if !hasValue || value == "true" {
				implied = append(implied, name)
			}
		case "run":
			f.run, err = topLevel(value, true)
		case "skip":
			f.skip, err = topLevel(value, false)
		}
		if err != nil {
			return nil, err
		}
	}
	if f.args = args; len(tags) > 0 {
		f.args = slices.Concat([]string{"-tags=" + strings.Join(tags, ",")}, args)
	}
	f.Tags = slices.Concat(f.Tags, implied)
	return f, nil
}

// topLevel returns the parts of a -run or -skip pattern that apply to top-level tests. As in
// package testing, bars outside brackets part alternatives, and slashes the levels of subtests.
func topLevel(pattern string, withSubtests bool) ([]*regexp.Regexp, error) {
	if pattern == "" {
		return nil, nil
	}
	var parts []*regexp.Regexp
	for _, alternative := range splitOutsideBrackets(pattern, '|') {
		if levels := splitOutsideBrackets(alternative, '/'); withSubtests || len(levels) == 1 {
			part, err := regexp.Compile(levels[0])
			if err != nil {
				return nil, fmt.Errorf("pattern %s: %w", pattern, err)
			}
			parts = append(parts, part)
		}
	}
	return parts, nil
}

func splitOutsideBrackets(s string, separator byte) []string {
	var parts []string
	start, depth, inClass := 0, 0, false
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\':
			i++
		case c == '[', c == ']':
			inClass = c == '['
		case inClass:
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == separator && depth == 0:
			parts, start = append(parts, s[start:i]), i+1
		}
	}
	return append(parts, s[start:])
}

// selects reports whether -run and -skip let a top-level test run.
func (f *Flags) selects(name string) bool {
	matches := func(r *regexp.Regexp) bool { return r.MatchString(name) }
	return (f.run == nil || slices.ContainsFunc(f.run, matches)) && !slices.ContainsFunc(f.skip, matches)
}
