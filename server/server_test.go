package server_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/perflore/perflore/server"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/servertest"
)

// A running server is spoken to over bare connections, which can say what Go's client would not.
type running struct {
	t    *testing.T
	addr string
	stop context.CancelFunc
}

func start(t *testing.T, opt server.Options) running {
	ix := servertest.Index(t, servertest.Mail("a", "", "Invented", "See https://example.org/ and JDK-9900001."))
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- server.Serve(ctx, l, ix, opt) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return running{t, l.Addr().String(), stop}
}

// send writes the head of a request, and returns the connection with a way to read each reply.
func (s running) send(request, host string, headers ...string) (io.Writer, func() servertest.Reply) {
	conn, err := net.Dial("tcp", s.addr)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { conn.Close() })
	fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: %s\r\n%s\r\n", request, host, strings.Join(append(headers, ""), "\r\n"))
	replies := bufio.NewReader(conn)
	return conn, func() servertest.Reply {
		resp, err := http.ReadResponse(replies, nil)
		if err != nil {
			s.t.Fatal(err)
		}
		defer resp.Body.Close()
		body, _ := io.ReadAll(resp.Body)
		return servertest.Reply{Status: resp.StatusCode, Header: resp.Header, Body: string(body)}
	}
}

func TestLoopbackRefusesForeignHosts(t *testing.T) {
	s := start(t, server.Options{Hosts: []string{"lore.example.org"}})
	for host, want := range map[string]int{
		s.addr: 200, "localhost:1": 200, "[::1]:1": 200, "LORE.example.org:443": 200,
		"example.org": 403, "localhost.example.org": 403, "127.0.0.1.example.org": 403,
	} {
		for _, path := range []string{"/", "/api/v1/stats"} {
			_, read := s.send("GET "+path, host)
			reply := read()
			policy := reply.Header.Get("Content-Security-Policy")
			if reply.Status != want || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
				t.Errorf("%s%s: status %d, want %d; policy %q", host, path, reply.Status, want, policy)
			}
		}
	}
}

func TestLargeBodyIsRefusedUnread(t *testing.T) {
	_, read := start(t, server.Options{}).send("POST /paste", "localhost", fmt.Sprint("Content-Length: ", public.MaxBody+1))
	if reply := read(); reply.Status != http.StatusRequestEntityTooLarge || !strings.Contains(reply.Body, "limit of 4 MB") {
		t.Errorf("status %d: %s", reply.Status, reply.Body)
	}
}

func TestShutdownLetsARequestFinish(t *testing.T) {
	const form = "text=wombat"
	s := start(t, server.Options{})
	conn, read := s.send("POST /paste", "localhost",
		"Expect: 100-continue", "Content-Type: application/x-www-form-urlencoded", fmt.Sprint("Content-Length: ", len(form)))
	if reply := read(); reply.Status != http.StatusContinue { // the handler is now reading
		t.Fatalf("status %d", reply.Status)
	}
	s.stop()
	fmt.Fprint(conn, form)
	if reply := read(); reply.Status != http.StatusOK || !strings.Contains(reply.Body, "Read as a description") {
		t.Errorf("status %d: %s", reply.Status, reply.Body)
	}
}

func TestDemoSaysSoAndLinksNowhereElse(t *testing.T) {
	s := start(t, server.Options{Demo: true})
	for _, path := range []string{"/", "/?q=invented", "/thread/a@example.org", "/nowhere"} {
		_, read := s.send("GET "+path, "localhost")
		if page := read().Body; !strings.Contains(page, "here is invented") || strings.Contains(page, `href="http`) {
			t.Errorf("%s: %s", path, page)
		}
	}
}
