package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"time"
)

// A server is a running perflore serve.
type server struct {
	cmd    *exec.Cmd
	url    string
	client *http.Client
}

var announcedRE = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

// serving runs f against a server on a data folder.
func (h *harness) serving(ctx context.Context, data string, f func(*server) error) error {
	cmd := h.perflore(ctx, data, "serve", "--addr", "127.0.0.1:0")
	cmd.Stderr = os.Stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: h.clients + 1}, Timeout: 5 * time.Minute}
	if s := (&server{cmd, announcedRE.FindString(line), client}); s.url == "" {
		err = fmt.Errorf("serve printed %q, not its address", line)
	} else {
		err = f(s)
	}
	client.CloseIdleConnections()
	return errors.Join(err, cmd.Process.Signal(os.Interrupt), cmd.Wait())
}

// An asker runs one query, and returns how many threads match.
type asker func(ctx context.Context, query string) (int, error)

func (s *server) search(ctx context.Context, query string) (int, error) {
	return s.get(ctx, "/api/v1/search?limit=10&q="+url.QueryEscape(query))
}

func (s *server) similar(ctx context.Context, ref string) (int, error) {
	return s.get(ctx, "/api/v1/similar?limit=10&ref="+url.QueryEscape(ref))
}

func (s *server) get(ctx context.Context, path string) (total int, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url+path, nil)
	if err != nil {
		return 0, err
	}
	resp, err := s.client.Do(req)
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return 0, err
	}
	if resp.StatusCode != http.StatusOK {
		return 0, fmt.Errorf("%s: %s: %.200q", path, resp.Status, body)
	}
	var answer struct{ Total int }
	err = json.Unmarshal(body, &answer)
	return answer.Total, err
}
