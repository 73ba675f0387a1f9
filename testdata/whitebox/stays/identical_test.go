package stays

import "testing"

func TestIdenticalStruct(t *testing.T) { Move(struct{ dx, dy int }{1, 2}) }
