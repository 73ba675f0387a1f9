package config

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A settingError is a fault in one value.
type settingError struct {
	setting string // such as exclude[0].rules[1]
	err     error
}

func (e *settingError) Error() string { return e.setting + ": " + e.err.Error() }

// Validate returns a copy of the settings with every name and glob in its one spelling, or their first fault.
func Validate(s Settings, names Names) (Settings, error) {
	var v validator
	rule := oneOf("rule", names.RuleNames())
	if s.Preset != "" {
		s.Preset = v.value("preset", s.Preset, oneOf("preset", names.Presets))
	}
	s.Enable = slices.Compact(slices.Sorted(slices.Values(v.list("enable", s.Enable, rule))))
	s.Disable = v.list("disable", s.Disable, rule)
	v.list("disable", s.Disable, func(name string) (string, error) {
		if slices.Contains(s.Enable, name) {
			return "", fmt.Errorf("%q is both enabled and disabled", name)
		}
		return name, nil
	})

	s.Exclude = slices.Clone(s.Exclude)
	for i, e := range s.Exclude {
		at := item("exclude", i)
		if len(e.Paths) == 0 {
			v.fail(at, errors.New(`an exclusion needs paths; to silence a rule everywhere, use "disable"`))
		}
		s.Exclude[i] = Exclusion{v.list(at+".paths", e.Paths, glob), v.list(at+".rules", e.Rules, rule)}
	}

	s.Assertions.Functions = v.list("assertions.functions", s.Assertions.Functions, functionPattern)

	integration := &s.Effects.Integration
	integration.Tags = v.list("effects.integration.tags", integration.Tags, buildTag)
	integration.Paths = v.list("effects.integration.paths", integration.Paths, glob)
	integration.Names = v.list("effects.integration.names", integration.Names, expression)
	s.Effects.Functions = slices.Clone(s.Effects.Functions)
	for i, o := range s.Effects.Functions {
		at := item("effects.functions", i)
		s.Effects.Functions[i] = Override{v.value(at+".name", o.Name, functionPattern), v.list(at+".effects", o.Effects, oneOf("effect", names.Effects))}
	}
	return s, v.err
}

// Overlay returns valid settings with the preset and the rules of command-line flags laid over them.
func Overlay(s, flags Settings, names Names) (Settings, error) {
	flags, err := Validate(flags, names)
	if fault, ok := errors.AsType[*settingError](err); ok {
		return s, fault.err
	}
	// A flag that names a family outranks the file's word on one of its rules.
	unnamed := func(list []string) []string {
		return slices.DeleteFunc(slices.Clone(list), func(name string) bool {
			return slices.ContainsFunc(slices.Concat(flags.Enable, flags.Disable), func(flag string) bool {
				return flag == name || slices.Contains(names.Rules[flag], name)
			})
		})
	}
	s.Preset = cmp.Or(flags.Preset, s.Preset)
	s.Enable, s.Disable = append(unnamed(s.Enable), flags.Enable...), append(unnamed(s.Disable), flags.Disable...)
	return s, nil
}

// A check returns a value in its one spelling, or says what is wrong with it.
type check func(string) (string, error)

// A validator applies checks up to the first fault.
type validator struct{ err error }

func (v *validator) fail(setting string, err error) {
	if v.err == nil && err != nil {
		v.err = &settingError{setting, err}
	}
}

func (v *validator) value(setting, value string, c check) string {
	if v.err != nil {
		return value
	}
	value, err := c(strings.TrimSpace(value))
	v.fail(setting, err)
	return value
}

func (v *validator) list(setting string, values []string, c check) []string {
	checked := slices.Clone(values)
	for i, value := range values {
		checked[i] = v.value(item(setting, i), value, c)
	}
	return checked
}

func item(list string, i int) string { return fmt.Sprintf("%s[%d]", list, i) }

func oneOf(kind string, valid []string) check {
	return func(name string) (string, error) { return Choose(kind, name, valid) }
}

func glob(typed string) (string, error) {
	module, pattern := splitGlob(typed)
	pattern = path.Clean(strings.TrimSuffix(pattern, "/...")) // as in a package pattern
	switch {
	case typed == "":
		return "", errors.New("the path is empty")
	case strings.Contains(typed, `\`):
		return "", fmt.Errorf("write %q with forward slashes", typed)
	case strings.HasPrefix(typed, "!"):
		return "", fmt.Errorf("%q: a path cannot be negated", typed)
	case path.IsAbs(pattern) || strings.HasPrefix(pattern+"/", "../"):
		return "", fmt.Errorf("%q must be a path from the root of the module, such as legacy/**", typed)
	case !doublestar.ValidatePattern(pattern):
		return "", fmt.Errorf("%q is not a valid glob", typed)
	case pattern == ".":
		pattern = "**"
	}
	if module != "" {
		return module + ":" + pattern, nil
	}
	return pattern, nil
}

func functionPattern(pattern string) (string, error) {
	if _, err := path.Match(pattern, ""); err != nil || !strings.Contains(path.Base(pattern), ".") || strings.Contains(pattern, " ") {
		return "", fmt.Errorf("%q must be an import path and a function, such as example.com/shop/check.Must*", pattern)
	}
	return pattern, nil
}

func buildTag(tag string) (string, error) {
	if tag == "" || strings.ContainsAny(tag, " ,!&|()") {
		return "", fmt.Errorf("%q must be one build tag", tag)
	}
	return tag, nil
}

func expression(text string) (string, error) {
	if text == "" {
		return "", errors.New("an empty expression would match every test")
	}
	_, err := regexp.Compile(text)
	return text, err
}
