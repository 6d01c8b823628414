package cluster

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/opensearch-project/opensearch-go/v4"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// The environment's say in how to connect.
const (
	userEnv     = "PERFLORE_OPENSEARCH_USER"
	passwordEnv = "PERFLORE_OPENSEARCH_PASSWORD"
	caEnv       = "PERFLORE_OPENSEARCH_CA"
)

// A client sends JSON to any of a cluster's nodes. Its errors never hold credentials.
type client struct {
	transport *opensearch.Client
	nodes     string // for messages
	redact    *strings.Replacer
}

func newClient(urls string, backoff time.Duration) (*client, error) {
	cfg := opensearch.Config{
		Username:             os.Getenv(userEnv),
		Password:             os.Getenv(passwordEnv),
		DiscoverNodesOnStart: new(false), // nodes' own addresses are seldom those that reach them
		RetryOnStatus:        []int{http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout},
		RetryBackoff:         func(attempt int) time.Duration { return time.Duration(attempt) * backoff },
	}
	for text := range strings.SplitSeq(urls, ",") {
		u, err := url.Parse(strings.TrimSpace(text))
		if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || strings.ContainsAny(text, "@?#") {
			return nil, fmt.Errorf(`search.opensearch must be URLs such as "https://host:9200", separated by commas; put credentials in %s and %s`, userEnv, passwordEnv)
		}
		cfg.Addresses = append(cfg.Addresses, u.String())
	}
	var err error
	if path := os.Getenv(caEnv); path != "" {
		if cfg.CACert, err = os.ReadFile(path); err != nil {
			return nil, fmt.Errorf("%s: %w", caEnv, err)
		}
	}
	c := &client{nodes: strings.Join(cfg.Addresses, ", "), redact: strings.NewReplacer()}
	if cfg.Password != "" {
		c.redact = strings.NewReplacer(base64.StdEncoding.EncodeToString([]byte(cfg.Username+":"+cfg.Password)), "***", cfg.Password, "***")
	}
	if c.transport, err = opensearch.NewClient(cfg); err != nil && cfg.CACert != nil {
		err = fmt.Errorf("%s must name a file of PEM certificates: %w", caEnv, err)
	}
	return c, err
}

// lines is a body of JSON values, one on each line.
type lines []byte

// encode cannot fail on this package's request types, whose numbers are finite.
func encode(values ...any) lines {
	var b bytes.Buffer
	for _, v := range values {
		_ = json.NewEncoder(&b).Encode(v)
	}
	return b.Bytes()
}

// call sends a request, and decodes the answer into reply unless that is nil.
func (c *client) call(ctx context.Context, timeout time.Duration, method, path string, body lines, reply any) error {
	timed, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	req, err := http.NewRequestWithContext(timed, method, path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := c.transport.Stream(req)
	if err == nil {
		defer resp.Body.Close()
		err = c.read(resp, reply)
	} else {
		err = c.errorf("cannot be reached: %w", cmp.Or(errors.Unwrap(err), err))
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case err != nil && timed.Err() != nil:
		return c.errorf("did not answer within %v", timeout)
	}
	return err
}

func (c *client) read(resp *http.Response, reply any) error {
	if resp.StatusCode >= 300 {
		var body struct{ Error cause }
		_ = json.NewDecoder(resp.Body).Decode(&body) // a proxy's page leaves only the status
		return c.refused(resp.StatusCode, body.Error)
	}
	if reply == nil {
		reply = new(struct{})
	}
	if err := json.NewDecoder(resp.Body).Decode(reply); err != nil {
		return c.errorf("gave an answer that cannot be read: %w", err)
	}
	return nil
}

func (c *client) errorf(format string, args ...any) error {
	return refusal{error: fmt.Errorf("OpenSearch at %s %w", c.nodes, fmt.Errorf(format, args...))}
}

// A cause is OpenSearch's account of a failure.
type cause struct {
	Type, Reason string
	RootCause    []cause `json:"root_cause"`
}

func (c *client) explain(why cause) string {
	if len(why.RootCause) > 0 {
		why = why.RootCause[0]
	}
	return c.redact.Replace(strings.Trim(why.Type+": "+why.Reason, ": "))
}

// A refusal is the failure of a request, or of one item in it.
type refusal struct {
	error
	status int // 0 unless OpenSearch gave one
	kind   string
}

func (c *client) refused(status int, why cause) error {
	detail := c.explain(why)
	if status == http.StatusUnauthorized || status == http.StatusForbidden && why.Type != "cluster_block_exception" {
		// The server's own words name the user.
		detail = fmt.Sprintf("check %s and %s, and that user's permissions", userEnv, passwordEnv)
	}
	text := strings.TrimSuffix(fmt.Sprintf("%d %s: %s", status, http.StatusText(status), detail), ": ")
	return refusal{c.errorf("answered %s", text), status, why.Type}
}

func (r refusal) Is(target error) bool {
	return target == fulltext.ErrUnavailable || target == fulltext.ErrMissing && r.kind == "index_not_found_exception"
}

// passing reports whether err comes of overload, or of a shard that is moving to another node.
func passing(err error) bool {
	r, ok := errors.AsType[refusal](err)
	return ok && (r.status == http.StatusTooManyRequests || r.status >= 500)
}

// shards is how a request that goes to every shard fared.
type shards struct {
	Total, Successful, Failed int
	Failures                  []struct{ Reason cause }
}

func (c *client) shardFailure(s shards) error {
	why := "no node has them"
	if len(s.Failures) > 0 {
		why = c.explain(s.Failures[0].Reason)
	}
	return c.errorf("failed on %d of %d shards: %s", s.Total-s.Successful, s.Total, why)
}
