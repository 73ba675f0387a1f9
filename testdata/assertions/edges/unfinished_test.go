package edges_test

import (
	"errors"
	"io"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"fixtures.test/assertions/edges"
)

func alike(a, b any) bool { return reflect.DeepEqual(a, b) }

func TestDroppedInOtherWays(t *testing.T) {
	got, err := edges.Parse("a")
	require.NoError(t, err)
	_ = errors.Is(err, edges.ErrEmpty) // want `the result of errors.Is is dropped`
	alike(got, edges.Options{})        // want `the result of alike is dropped`
	errors.As(err, new(error))
	assert.NotPanics(t, func() { reflect.DeepEqual(got, got) })
}

func TestPartOfExpectedStruct(t *testing.T) {
	for _, tc := range []struct {
		args string
		want edges.Options
	}{
		{"a", edges.Options{Name: "a", Force: true}}, // want `the table sets want.Force, which the test never reads`
	} {
		got, _ := edges.Parse(tc.args)
		assert.Equal(t, tc.want.Name, got.Name)
	}
}

func TestWholeExpectedStruct(t *testing.T) {
	for _, tc := range []struct {
		line string
		want edges.Options
	}{{"a", edges.Options{Name: "a", Force: true}}} {
		got, _ := edges.Parse(tc.line)
		assert.Equal(t, tc.want.Name, got.Name)
		assert.Equal(t, tc.want, got)
	}
}

func TestRowsInAMap(t *testing.T) {
	for text, tc := range map[string]*struct {
		fails  bool
		errMsg string
	}{
		"": {fails: true, errMsg: "edges: empty"}, // want `errMsg is set in 1 row and never read`
	} {
		_, err := edges.Parse(text)
		assert.Equal(t, tc.fails, err != nil)
	}
}

func TestErrorAsMessage(t *testing.T) {
	_, err := edges.Parse("")
	assert.Error(t, err, edges.ErrEmpty) // want `edges.ErrEmpty is only the failure message here`
	_, err = edges.Parse("")
	assert.Error(t, edges.ErrEmpty, err) // want `err is only the failure message here, so it is never checked`
}

func TestMessagesThatExplain(t *testing.T) {
	_, err := edges.Parse("")
	assert.Error(t, err, "Text does not exist")
	assert.Error(t, func() error { return err }(), "no text")
	assert.Errorf(t, err, "parsing %q", "")
}

func TestTextCheckedAfterwards(t *testing.T) {
	_, err := edges.Parse("")
	require.Error(t, err, "edges: empty")
	assert.ErrorIs(t, err, edges.ErrEmpty)
}

func TestToleratedError(t *testing.T) {
	if _, err := edges.Parse(""); err != nil && err != io.EOF {
		t.Fatal(err)
	}
}

func TestLiteralTextOnlyIfError(t *testing.T) {
	if _, err := edges.Parse(""); err != nil {
		assert.EqualError(t, err, "edges: empty") // want `"edges: empty" is looked at only if an error occurred`
	}
}

var errorRows = []struct {
	text    string
	wantErr error
}{{"", edges.ErrEmpty}}

func TestErrorInConjunction(t *testing.T) {
	for _, tc := range errorRows {
		if _, err := edges.Parse(tc.text); err != nil && err != tc.wantErr { // want `tc.wantErr is looked at only if an error occurred`
			t.Errorf("got %v", err)
		}
	}
}

func TestErrorRequiredBefore(t *testing.T) {
	for _, tc := range errorRows {
		_, err := edges.Parse(tc.text)
		require.Equal(t, tc.wantErr != nil, err != nil)
		if err != nil {
			assert.ErrorIs(t, err, tc.wantErr)
		}
	}
}

func TestErrorRequiredAfter(t *testing.T) {
	for _, tc := range errorRows {
		if _, err := edges.Parse(tc.text); err != nil {
			assert.ErrorIs(t, err, tc.wantErr)
			continue
		}
		assert.Nil(t, tc.wantErr)
	}
}

func TestLoopThatOnlyTheErrorEnds(t *testing.T) {
	for _, tc := range errorRows {
		for {
			if _, err := edges.Parse(tc.text); err != nil {
				assert.ErrorIs(t, err, tc.wantErr)
				break
			}
		}
	}
}

func TestPartOfTheRealText(t *testing.T) {
	_, err := edges.Amount("tea")
	assert.Error(t, err, "bad amount") // want `"bad amount" is only the failure message here`
	_, err = edges.Amount("jam")
	assert.Error(t, err, "another word")
}

func TestFlagOnlyIfError(t *testing.T) {
	for _, tc := range []struct {
		source  string
		wantErr bool
	}{{"", true}} {
		if _, err := edges.Parse(tc.source); err != nil && !tc.wantErr { // want `tc.wantErr is looked at only if an error occurred`
			t.Error(err)
		}
	}
}

func TestSentinelIsTheOnlyCheck(t *testing.T) {
	if _, err := edges.Parse(""); err != nil {
		assert.ErrorIs(t, err, edges.ErrEmpty) // want `edges.ErrEmpty is looked at only if an error occurred`
	}
}

func TestSentinelBesideOtherChecks(t *testing.T) {
	got, err := edges.Parse("")
	if err != nil {
		assert.ErrorIs(t, err, edges.ErrEmpty)
	}
	assert.Empty(t, got.Name)
}
