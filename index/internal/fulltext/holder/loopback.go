package holder

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
)

// An address tells other processes how to reach the holder.
type address struct {
	Port   int    `json:"port"`
	Secret string `json:"secret"`
}

// A server answers other processes' questions.
type server struct {
	http *http.Server
	path string
}

func listen(path string, respond func(context.Context, question) (answer, error)) (*server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	addr := address{Port: listener.Addr().(*net.TCPAddr).Port, Secret: rand.Text()}
	text, err := json.Marshal(addr)
	if err == nil {
		err = os.WriteFile(path, text, 0o600)
	}
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	srv := &http.Server{ReadHeaderTimeout: holderTimeout, Handler: handler(addr.Secret, respond)}
	go func() { _ = srv.Serve(listener) }() // it ends with ErrServerClosed
	return &server{srv, path}, nil
}

func handler(secret string, respond func(context.Context, question) (answer, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var q question
		knowsSecret := subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte(secret)) == 1
		if !knowsSecret || json.NewDecoder(r.Body).Decode(&q) != nil {
			http.Error(w, "this port is for other perflore processes", http.StatusForbidden)
			return
		}
		// The header goes first, to tell a busy holder from a stuck one.
		_ = http.NewResponseController(w).Flush()
		a, err := respond(r.Context(), q)
		if err != nil {
			a.Error = err.Error()
		}
		_ = json.NewEncoder(w).Encode(a) // the asker has gone
	}
}

// close cuts off the askers, who then take over.
func (s *server) close() {
	_ = os.Remove(s.path)
	_ = s.http.Close()
}

var client = &http.Client{
	Transport: &http.Transport{ResponseHeaderTimeout: holderTimeout / 2, IdleConnTimeout: holderTimeout},
}

// askHolder also reports whether the holder took the question up.
func askHolder(ctx context.Context, path string, q question) (a answer, reached bool, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return a, false, err
	}
	var addr address
	if err := json.Unmarshal(text, &addr); err != nil {
		return a, false, err
	}
	if text, err = json.Marshal(q); err != nil {
		return a, false, err
	}
	url := fmt.Sprintf("http://127.0.0.1:%d/", addr.Port)
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(text))
	if err != nil {
		return a, false, err
	}
	req.Header.Set("Authorization", addr.Secret)
	resp, err := client.Do(req)
	if err != nil {
		return a, false, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return a, false, errors.New(resp.Status)
	}
	err = json.NewDecoder(resp.Body).Decode(&a)
	return a, true, err
}
