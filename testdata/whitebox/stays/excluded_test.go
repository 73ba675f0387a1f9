//go:build exhaustive

package stays

var _ = lent
