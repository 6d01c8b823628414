package pages_test

import (
	"net"
	"strings"
	"testing"

	"github.com/perflore/perflore/server"
	"github.com/perflore/perflore/server/internal/servertest"
)

func TestDemoAnswerLinksToNoRealTracker(t *testing.T) {
	ix, stopped := servertest.Index(t, "", sample), make(chan error)
	l, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	go func() { stopped <- server.Serve(t.Context(), l, ix, server.Options{Demo: true}) }()
	t.Cleanup(func() { check(t, <-stopped) })
	page := servertest.Server("http://"+l.Addr().String()).Ask(t, "GET /thread/JDK-9900140?jdk=25.0.1", "").Body
	if !strings.Contains(page, "25.0.1: affected") || strings.Contains(page, `href="http`) {
		t.Error(page)
	}
}
