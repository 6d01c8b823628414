package tools

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/perflore/perflore/server/internal/public"
)

// Draining is a transport that answers what it was asked before its input ended,
// as when a script pipes requests in. The SDK by itself drops those answers.
type Draining struct{ mcp.Transport }

// Connect implements [mcp.Transport].
func (d Draining) Connect(ctx context.Context) (mcp.Connection, error) {
	conn, err := d.Transport.Connect(ctx)
	return &drainingConn{Connection: conn}, err
}

type drainingConn struct {
	mcp.Connection
	pending sync.Map // from a request's id to a channel that its answer closes
}

func (c *drainingConn) Read(ctx context.Context) (jsonrpc.Message, error) {
	msg, err := c.Connection.Read(ctx)
	// A subscription is a request that is never answered.
	if req, ok := msg.(*jsonrpc.Request); ok && req.IsCall() && !strings.HasPrefix(req.Method, "subscriptions/") {
		c.pending.Store(req.ID, make(chan struct{}))
	}
	if errors.Is(err, io.EOF) {
		for _, answered := range c.pending.Range {
			select {
			case <-answered.(chan struct{}):
			case <-time.After(public.Timeout):
				return msg, err
			}
		}
	}
	return msg, err
}

func (c *drainingConn) Write(ctx context.Context, msg jsonrpc.Message) error {
	err := c.Connection.Write(ctx, msg)
	if resp, ok := msg.(*jsonrpc.Response); ok {
		if answered, ok := c.pending.LoadAndDelete(resp.ID); ok {
			close(answered.(chan struct{}))
		}
	}
	return err
}
