// Package stock counts what is on the shelves.
package stock

import (
	"encoding/json"
	"os"
)

// Levels holds the number of each item.
type Levels map[string]int

// Save writes the levels to a file.
func (l Levels) Save(path string) error {
	content, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o600)
}
