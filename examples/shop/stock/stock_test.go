package stock

import (
	"path/filepath"
	"testing"
)

func TestSave(t *testing.T) {
	if err := (Levels{"tea": 3}).Save("stock.json"); err != nil {
		t.Fatal(err)
	}
}

func TestSaveNeedsTheDirectory(t *testing.T) {
	if err := (Levels{}).Save(filepath.Join(t.TempDir(), "missing", "stock.json")); err == nil {
		t.Error("saved into a directory that does not exist")
	}
}
