// Package forgetest serves one pull or merge request on loopback, and refuses what the real forges refuse.
package forgetest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"
)

const (
	// Token is the only one that the servers accept.
	Token = "secret-token-of-the-bot"
	// Bot is the user whose token that is.
	Bot = 7
	// Person is another user.
	Person = 8

	pageSize = 2 // so that every list has pages
)

// A Server is a forge. Set its fields between runs of the bot.
type Server struct {
	Env []string // of a CI job for the request

	Base, Head string
	Files      []File
	Notes      []*Note
	Writes     int // requests that changed something

	ReadOnly  bool // as a fork's token is
	NoResolve bool
	Faults    []Fault
	Inspect   func(r *http.Request, body []byte) // sees each request first

	t       testing.TB
	mu      sync.Mutex
	url     string
	maxBody int
}

// A Note is a comment. If it has a path, it starts a thread.
type Note struct {
	Author         int
	Body           string
	Path           string
	Line, LastLine int
	Resolved       bool
	Replies        int
}

// A Fault answers the first request that matches it, once.
type Fault struct {
	Method string // empty for any
	Status int
	Header http.Header
	Body   string
	Lands  bool // the request is a write, and takes effect all the same
}

func start(t testing.TB, maxBody int, authorised func(http.Header) bool, routes func(*Server) map[string]http.HandlerFunc) *Server {
	s := &Server{t: t, maxBody: maxBody}
	mux := http.NewServeMux()
	for pattern, handler := range routes(s) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			s.mu.Lock()
			defer s.mu.Unlock()
			if !authorised(r.Header) {
				// As a careless proxy might, this repeats the token.
				refuse(w, http.StatusUnauthorized, "Bad credentials: "+r.Header.Get("Authorization")+r.Header.Get("Private-Token"))
				return
			}
			s.serve(w, r, handler)
		})
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request, handler http.HandlerFunc) {
	body, _ := io.ReadAll(r.Body)
	if s.Inspect != nil {
		s.Inspect(r, body)
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	write := r.Method != http.MethodGet && !bytes.Contains(body, []byte(`"query":"query`))
	i := slices.IndexFunc(s.Faults, func(f Fault) bool { return (f.Method == "" || f.Method == r.Method) && (write || !f.Lands) })
	switch {
	case i >= 0:
		fault := s.Faults[i]
		s.Faults = slices.Delete(s.Faults, i, i+1)
		if fault.Lands {
			handler(httptest.NewRecorder(), r)
		}
		maps.Copy(w.Header(), fault.Header)
		w.WriteHeader(fault.Status)
		fmt.Fprint(w, fault.Body)
	case write && s.ReadOnly:
		refuse(w, http.StatusForbidden, "Resource not accessible by integration")
	default:
		handler(w, r)
	}
}

func (s *Server) add(notes ...*Note) {
	s.Writes++
	s.Notes = append(s.Notes, notes...)
}

// note finds a note by its ID, which is its index plus one.
func (s *Server) note(id string) *Note {
	if i, err := strconv.Atoi(id); err == nil && 0 < i && i <= len(s.Notes) {
		return s.Notes[i-1]
	}
	return nil
}

func (s *Server) fits(body string) bool {
	return strings.TrimSpace(body) != "" && utf8.RuneCountInString(body) <= s.maxBody
}

// say adds a comment that belongs to no line.
func (s *Server) say(w http.ResponseWriter, r *http.Request) {
	in := decode[struct{ Body string }](s.t, r)
	if !s.fits(in.Body) {
		refuse(w, http.StatusUnprocessableEntity, "Body is empty or too long")
		return
	}
	s.add(&Note{Author: Bot, Body: in.Body})
	answer(w, http.StatusCreated, object{"id": len(s.Notes)})
}

// edit changes a note of a kind that the route is for.
func (s *Server) edit(kind func(*Note) bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		in := decode[struct{ Body string }](s.t, r)
		switch note := s.note(r.PathValue("id")); {
		case note == nil || !kind(note):
			refuse(w, http.StatusNotFound, "Not Found")
		case !s.fits(in.Body):
			refuse(w, http.StatusUnprocessableEntity, "Body is empty or too long")
		default:
			s.Writes++
			note.Body = in.Body
			answer(w, http.StatusOK, object{})
		}
	}
}

// An object is any JSON object.
type object map[string]any

func decode[T any](t testing.TB, r *http.Request) (in T) {
	if err := json.NewDecoder(r.Body).Decode(&in); err != nil {
		t.Errorf("%s %s: %v", r.Method, r.URL, err)
	}
	return in
}

func answer[T object | []object](w http.ResponseWriter, status int, value T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value)
}

func refuse(w http.ResponseWriter, status int, message string) {
	answer(w, status, object{"message": message})
}

// page returns a part of a list, counting from 1, and whether more follow.
func page(all []object, number int) ([]object, bool) {
	from := min((number-1)*pageSize, len(all))
	to := min(from+pageSize, len(all))
	return append([]object{}, all[from:to]...), to < len(all)
}

func (s *Server) answerPage(w http.ResponseWriter, r *http.Request, all []object) {
	query := r.URL.Query()
	number, _ := strconv.Atoi(query.Get("page"))
	number = max(number, 1)
	items, more := page(all, number)
	if more {
		query.Set("page", strconv.Itoa(number+1))
		w.Header().Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, s.url, r.URL.Path, query.Encode()))
	}
	answer(w, http.StatusOK, items)
}
