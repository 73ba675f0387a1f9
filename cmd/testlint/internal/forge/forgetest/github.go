package forgetest

import (
	"cmp"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// GitHub starts a GitHub Enterprise Server with pull request 5 of acme/shop.
func GitHub(t testing.TB) *Server {
	t.Helper()
	authorised := func(h http.Header) bool { return h.Get("Authorization") == "Bearer "+Token }
	s := start(t, 65_536, authorised, func(s *Server) map[string]http.HandlerFunc {
		const repo = " /api/v3/repos/acme/shop"
		return map[string]http.HandlerFunc{
			"GET" + repo + "/pulls/5":                s.pull,
			"GET" + repo + "/pulls/5/files":          s.pullFiles,
			"POST" + repo + "/pulls/5/reviews":       s.review,
			"POST" + repo + "/issues/5/comments":     s.say,
			"PATCH" + repo + "/pulls/comments/{id}":  s.edit(func(n *Note) bool { return n.Path != "" }),
			"PATCH" + repo + "/issues/comments/{id}": s.edit(func(n *Note) bool { return n.Path == "" }),
			"POST /api/graphql":                      s.graphQL,
		}
	})
	event := filepath.Join(t.TempDir(), "event.json")
	if err := os.WriteFile(event, []byte(`{"action": "synchronize", "pull_request": {"number": 5}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	s.Env = []string{
		"GITHUB_ACTIONS=true", "GITHUB_TOKEN=" + Token, "GITHUB_REPOSITORY=acme/shop", "GITHUB_EVENT_PATH=" + event,
		"GITHUB_API_URL=" + s.url + "/api/v3", "GITHUB_GRAPHQL_URL=" + s.url + "/api/graphql",
	}
	return s
}

func (s *Server) pull(w http.ResponseWriter, _ *http.Request) {
	answer(w, http.StatusOK, object{"head": object{"sha": s.Head}, "base": object{"sha": s.Base}})
}

func (s *Server) pullFiles(w http.ResponseWriter, r *http.Request) {
	var files []object
	for _, f := range s.Files {
		file := object{"filename": f.NewPath}
		if f.OldPath != f.NewPath {
			file["previous_filename"] = f.OldPath
		}
		if f.Patch != "" {
			file["patch"] = strings.TrimSuffix(f.Patch, "\n")
		}
		files = append(files, file)
	}
	s.answerPage(w, r, files)
}

// review takes all comments or none.
func (s *Server) review(w http.ResponseWriter, r *http.Request) {
	in := decode[struct {
		CommitID    string `json:"commit_id"`
		Event, Body string
		Comments    []struct {
			Path, Body, Side string
			Line             int
			StartLine        int    `json:"start_line"`
			StartSide        string `json:"start_side"`
		}
	}](s.t, r)
	if in.CommitID != s.Head || in.Event != "COMMENT" || !s.fits(in.Body) {
		refuse(w, http.StatusUnprocessableEntity, "Wrong commit_id, event or body")
		return
	}
	var notes []*Note
	for _, c := range in.Comments {
		note := &Note{Author: Bot, Body: c.Body, Path: c.Path, Line: cmp.Or(c.StartLine, c.Line), LastLine: c.Line}
		_, first := s.find(c.Path, note.Line)
		_, last := s.find(c.Path, note.LastLine)
		if last.hunk == 0 || first.hunk != last.hunk || c.StartLine >= c.Line || c.Side != "RIGHT" || (c.StartLine > 0) != (c.StartSide == "RIGHT") {
			refuse(w, http.StatusUnprocessableEntity, "Line could not be resolved")
			return
		}
		if !s.fits(c.Body) {
			refuse(w, http.StatusUnprocessableEntity, "Body is empty or too long")
			return
		}
		notes = append(notes, note)
	}
	s.add(notes...)
	answer(w, http.StatusOK, object{"id": 1})
}

func (s *Server) graphQL(w http.ResponseWriter, r *http.Request) {
	in := decode[struct {
		Query     string
		Variables struct {
			Owner, Repo, After, Thread string
			Number                     int
		}
	}](s.t, r)
	fail := func(kind string) {
		answer(w, http.StatusOK, object{"data": nil, "errors": []object{{"type": kind, "message": kind}}})
	}
	vars := in.Variables
	switch note := s.note(strings.TrimPrefix(vars.Thread, "thread")); {
	case !strings.Contains(in.Query, "resolveReviewThread"):
		if vars.Owner != "acme" || vars.Repo != "shop" || vars.Number != 5 {
			fail("NOT_FOUND")
			return
		}
		seen, _ := strconv.Atoi(vars.After)
		nodes, more := page(s.nodes(strings.Contains(in.Query, "reviewThreads")), seen+1)
		list := object{"nodes": nodes, "pageInfo": object{"hasNextPage": more, "endCursor": strconv.Itoa(seen + 1)}}
		answer(w, http.StatusOK, object{"data": object{"repository": object{"pullRequest": object{"page": list}}}})
	case note == nil || note.Path == "":
		fail("NOT_FOUND")
	case s.NoResolve:
		fail("FORBIDDEN")
	default:
		s.Writes++
		note.Resolved = true
		answer(w, http.StatusOK, object{"data": object{}})
	}
}

// nodes returns the review threads, or the comments that belong to no line.
func (s *Server) nodes(threads bool) (nodes []object) {
	for i, n := range s.Notes {
		id := strconv.Itoa(i + 1)
		node := object{"fullDatabaseId": id, "body": n.Body, "viewerDidAuthor": n.Author == Bot}
		if threads {
			node = object{"id": "thread" + id, "isResolved": n.Resolved, "comments": object{"totalCount": 1 + n.Replies, "nodes": []object{node}}}
		}
		if threads == (n.Path != "") {
			nodes = append(nodes, node)
		}
	}
	return nodes
}
