package stays

import "testing"

func BenchmarkFileWithoutTests(b *testing.B) { b.Log(Of()) }
