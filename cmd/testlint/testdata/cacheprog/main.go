// Cacheprog is the least that GOCACHEPROG needs. Its directory stands in for a remote cache.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

type request struct {
	ID                 int64
	Command            string
	ActionID, OutputID []byte
	BodySize           int64
}

type response struct {
	ID            int64
	KnownCommands []string `json:",omitempty"`
	Miss          bool
	OutputID      []byte
	Size          int64
	DiskPath      string
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	must(out.Encode(response{KnownCommands: []string{"get", "put"}}))
	for in.More() {
		var req request
		must(in.Decode(&req))
		entry := filepath.Join(os.Args[1], fmt.Sprintf("%x", req.ActionID))
		if req.Command == "put" {
			var body []byte
			if req.BodySize > 0 {
				must(in.Decode(&body))
			}
			stored := response{OutputID: req.OutputID, Size: req.BodySize, DiskPath: entry + ".out"}
			text, err := json.Marshal(stored)
			must(err)
			must(os.WriteFile(stored.DiskPath, body, 0o600))
			must(os.WriteFile(entry, text, 0o600))
		}
		var resp response
		text, err := os.ReadFile(entry)
		if err != nil || json.Unmarshal(text, &resp) != nil {
			resp.Miss = true
		}
		resp.ID = req.ID
		must(out.Encode(resp))
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
