package analyzers

import (
	"os"
	"slices"

	"testlint/analyzers/internal/config"
	"testlint/analyzers/internal/rule"
)

// LoadSettings reads and validates a configuration file. For "", it reads the .testlint.yml
// in or nearest above the working directory, and without one returns the defaults.
func LoadSettings(file string) (Settings, error) {
	if file != "" {
		return config.Load(file, Names())
	}
	dir, err := os.Getwd()
	if err != nil {
		return Settings{}, err
	}
	return FindSettings(dir)
}

// FindSettings reads the .testlint.yml in or nearest above an absolute directory, and without one returns the defaults.
func FindSettings(dir string) (Settings, error) {
	file, err := config.Find(dir)
	if file == "" {
		return Settings{}, err
	}
	return config.Load(file, Names())
}

// Overlay lays the preset and the enabled and disabled rules of flags over loaded settings.
func Overlay(loaded, flags Settings) (Settings, error) {
	return config.Overlay(loaded, flags, Names())
}

// Selects reports whether loaded settings turn a rule on.
// The rule's own ID outranks its family, and the family outranks the preset.
func Selects(s Settings, r *Rule) bool {
	for _, name := range []string{r.ID, string(r.Family)} {
		switch {
		case slices.Contains(s.Disable, name):
			return false
		case slices.Contains(s.Enable, name):
			return true
		}
	}
	return r.Preset == rule.Default || s.Preset == string(rule.Strict)
}

// Choose returns the valid name that a user typed, whatever the letter case.
// For any other word, the error gives the nearest name: unknown kind "x"; did you mean "y"?
func Choose(kind, typed string, valid []string) (string, error) {
	return config.Choose(kind, typed, valid)
}
