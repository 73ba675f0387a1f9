package stays

import "testing"

func TestCountsAllocations(t *testing.T) { t.Log(testing.AllocsPerRun(1, func() { Of(1) })) }
