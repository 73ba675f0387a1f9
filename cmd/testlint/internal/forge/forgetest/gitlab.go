package forgetest

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// GitLab starts a self-managed GitLab under a path, with merge request 5 of project 42.
func GitLab(t testing.TB) *Server {
	t.Helper()
	const root = "/gitlab/api/v4"
	authorised := func(h http.Header) bool { return h.Get("Private-Token") == Token }
	s := start(t, 1_000_000, authorised, func(s *Server) map[string]http.HandlerFunc {
		const request = " " + root + "/projects/42/merge_requests/5"
		return map[string]http.HandlerFunc{
			"GET " + root + "/user":               func(w http.ResponseWriter, _ *http.Request) { answer(w, http.StatusOK, object{"id": Bot}) },
			"GET" + request + "/versions":         s.versions,
			"GET" + request + "/diffs":            s.diffs,
			"GET" + request + "/discussions":      s.discussions,
			"POST" + request + "/discussions":     s.discuss,
			"PUT" + request + "/discussions/{id}": s.resolve,
			"POST" + request + "/notes":           s.say,
			"PUT" + request + "/notes/{id}":       s.edit(func(*Note) bool { return true }),
		}
	})
	s.Env = []string{
		"GITLAB_CI=true", "GITLAB_TOKEN=" + Token, "CI_API_V4_URL=" + s.url + root,
		"CI_MERGE_REQUEST_PROJECT_ID=42", "CI_MERGE_REQUEST_IID=5",
	}
	return s
}

// targetTip stands for a target branch that has moved on since the fork.
const targetTip = "0123456789abcdef0123456789abcdef01234567"

func (s *Server) versions(w http.ResponseWriter, _ *http.Request) {
	answer(w, http.StatusOK, []object{
		{"id": 2, "head_commit_sha": s.Head, "base_commit_sha": s.Base, "start_commit_sha": targetTip},
		{"id": 1, "head_commit_sha": s.Base, "base_commit_sha": s.Base, "start_commit_sha": s.Base},
	})
}

func (s *Server) diffs(w http.ResponseWriter, r *http.Request) {
	var files []object
	for _, f := range s.Files {
		files = append(files, object{"old_path": f.OldPath, "new_path": f.NewPath, "diff": f.Patch})
	}
	s.answerPage(w, r, files)
}

func (s *Server) discussions(w http.ResponseWriter, r *http.Request) {
	var all []object
	for i, n := range s.Notes {
		notes := []object{{"id": i + 1, "body": n.Body, "author": object{"id": n.Author}, "resolved": n.Resolved}}
		if n.Path != "" {
			notes[0]["position"] = object{"new_path": n.Path, "new_line": n.Line}
			notes = append(notes, object{"system": true, "body": "changed this line in version 2 of the diff", "author": object{"id": Person}})
		}
		for range n.Replies {
			notes = append(notes, object{"body": "Why?", "author": object{"id": Person}})
		}
		all = append(all, object{"id": "thread" + strconv.Itoa(i+1), "individual_note": n.Path == "", "notes": notes})
	}
	s.answerPage(w, r, all)
}

var suggestion = regexp.MustCompile("(?m)^```suggestion:-0\\+(\\d+)$")

func (s *Server) discuss(w http.ResponseWriter, r *http.Request) {
	in := decode[struct {
		Body     string
		Position struct {
			Type    string `json:"position_type"`
			Base    string `json:"base_sha"`
			Start   string `json:"start_sha"`
			Head    string `json:"head_sha"`
			OldPath string `json:"old_path"`
			NewPath string `json:"new_path"`
			OldLine int    `json:"old_line"`
			NewLine int    `json:"new_line"`
		}
	}](s.t, r)
	p := in.Position
	file, at := s.find(p.NewPath, p.NewLine)
	switch {
	case p.Type != "text" || p.Base != s.Base || p.Start != targetTip || p.Head != s.Head:
		refuse(w, http.StatusBadRequest, "position is incomplete")
	case at.hunk == 0 || p.OldLine != at.oldLine || p.OldPath != file.OldPath:
		refuse(w, http.StatusBadRequest, "line_code must be a valid line code")
	case !s.fits(in.Body):
		refuse(w, http.StatusBadRequest, "Note is empty or too long")
	default:
		note := &Note{Author: Bot, Body: in.Body, Path: p.NewPath, Line: p.NewLine, LastLine: p.NewLine}
		if m := suggestion.FindStringSubmatch(in.Body); m != nil {
			below, _ := strconv.Atoi(m[1])
			note.LastLine += below
		}
		s.add(note)
		answer(w, http.StatusCreated, object{"id": "thread" + strconv.Itoa(len(s.Notes))})
	}
}

func (s *Server) resolve(w http.ResponseWriter, r *http.Request) {
	in := decode[struct{ Resolved bool }](s.t, r)
	switch note := s.note(strings.TrimPrefix(r.PathValue("id"), "thread")); {
	case note == nil || note.Path == "":
		refuse(w, http.StatusNotFound, "404 Not found")
	case s.NoResolve:
		refuse(w, http.StatusForbidden, "403 Forbidden")
	default:
		s.Writes++
		note.Resolved = in.Resolved
		answer(w, http.StatusOK, object{})
	}
}
