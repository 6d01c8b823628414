// Package cluster keeps the full-text index in OpenSearch, and is the only
// package that knows it.
//
// The configured name is an alias, which searches go through. Behind it stand
// indexes NAME-1, NAME-2 and so on. Writes go to the newest, whose mapping holds
// the checkpoint, so any later process can resume a rebuild and swap the alias.
package cluster

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// Options say where the index is. Credentials and a CA file come from the environment.
type Options struct {
	URLs             string // of one or more nodes, separated by commas
	Name             string
	Shards, Replicas int
	Receipts         string        // a file in the data folder
	Timeout          time.Duration // of a search; a write may take four times as long
	Backoff          time.Duration // the first wait before trying again
}

// An Index is a [fulltext.Engine].
type Index struct {
	*client
	opt      Options
	receipts *receipts
	ours     atomic.Bool // at the last look

	// These belong to the writer, and are as it last saw or left them.
	copies      []physical // the oldest first
	unrefreshed bool
}

// A physical index is one of those behind the alias.
type physical struct {
	name   string
	serial int
	live   bool // has the alias
	meta   meta
}

// meta is what we note in an index's mapping.
type meta struct {
	Alias      string              `json:"perflore"`
	Layout     string              `json:"layout"`
	Replicas   int                 `json:"replicas"`
	Checkpoint fulltext.Checkpoint `json:"checkpoint"`
	Receipt    string              `json:"receipt"`
	Writer     string              `json:"writer"`
}

var nameRE = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,199}$`)

// Open checks the options, and does not yet contact the cluster.
func Open(opt Options) (*Index, error) {
	if !nameRE.MatchString(opt.Name) {
		return nil, fmt.Errorf(`search.index %q must be lower-case letters and digits, with ".", "_" or "-" after the first`, opt.Name)
	}
	c, err := newClient(opt.URLs, opt.Backoff)
	if err != nil {
		return nil, err
	}
	return &Index{client: c, opt: opt, receipts: &receipts{path: opt.Receipts}}, nil
}

// Close implements [fulltext.Engine].
func (ix *Index) Close() error { return ix.transport.Close() }

func (ix *Index) write(ctx context.Context, method, path string, body lines, reply any) error {
	return ix.call(ctx, 4*ix.opt.Timeout, method, path, body, reply)
}

// list returns the indexes behind the name, or an error if the name is somebody else's.
func (ix *Index) list(ctx context.Context) (copies []physical, err error) {
	name := ix.opt.Name
	var reply map[string]struct {
		Aliases  map[string]struct{}
		Mappings struct {
			Meta meta `json:"_meta"`
		}
	}
	// A cluster without a manager says so only once it has waited for one.
	path := "/" + name + "," + name + "-*?cluster_manager_timeout=2s&ignore_unavailable=true&expand_wildcards=open,closed&filter_path=*.aliases,*.mappings._meta"
	if err := ix.call(ctx, ix.opt.Timeout, http.MethodGet, path, nil, &reply); err != nil {
		return nil, err
	}
	ix.ours.Store(false)
	for index, found := range reply {
		_, live := found.Aliases[name]
		serial, err := strconv.Atoi(strings.TrimPrefix(index, name+"-"))
		if err == nil && found.Mappings.Meta.Alias == name {
			copies = append(copies, physical{index, serial, live, found.Mappings.Meta})
		} else if live || index == name {
			return nil, ix.errorf("uses the name %q for an index that perflore did not make; set another search.index", name)
		}
	}
	slices.SortFunc(copies, func(a, b physical) int { return a.serial - b.serial })
	if err := ix.checkWriter(copies); err != nil {
		return nil, err
	}
	ix.ours.Store(true)
	return copies, nil
}

func (ix *Index) checkWriter(copies []physical) error {
	if len(copies) == 0 {
		return nil
	}
	last := copies[len(copies)-1].meta
	if ours, err := ix.receipts.has(last.Receipt); ours || err != nil {
		return err
	}
	var names []string
	for _, c := range copies {
		names = append(names, c.name)
	}
	return ix.errorf("has %q from another data folder (%s); set another search.index, or take the name over by deleting the index %s",
		ix.opt.Name, last.Writer, strings.Join(names, ","))
}

func (ix *Index) target() *physical { return &ix.copies[len(ix.copies)-1] }

// Checkpoint implements [fulltext.Engine]. It begins each run of writes.
func (ix *Index) Checkpoint(ctx context.Context) (at fulltext.Checkpoint, err error) {
	if ix.copies, err = ix.list(ctx); err != nil || len(ix.copies) == 0 {
		return at, err
	}
	if ix.target().meta.Layout != layout(ix.opt.Shards) {
		return fulltext.Checkpoint{Generation: "of another layout"}, nil
	}
	return ix.target().meta.Checkpoint, nil
}

// Rebuild implements [fulltext.Engine]. Searches stay on the old index, if there is one, until Publish.
func (ix *Index) Rebuild(ctx context.Context) error {
	copies, err := ix.list(ctx)
	if err != nil {
		return err
	}
	next := physical{serial: 1, live: true, meta: meta{Alias: ix.opt.Name, Layout: layout(ix.opt.Shards), Replicas: ix.opt.Replicas}}
	ix.copies = nil
	for _, c := range copies {
		next.serial = c.serial + 1
		if c.live {
			ix.copies, next.live = append(ix.copies, c), false
		} else if err := ix.write(ctx, http.MethodDelete, "/"+c.name, nil, nil); err != nil {
			return err
		}
	}
	next.name = fmt.Sprintf("%s-%d", ix.opt.Name, next.serial)
	if err := ix.receipts.sign(&next.meta); err != nil {
		return err
	}
	if err := ix.write(ctx, http.MethodPut, "/"+next.name, encode(definition(next, ix.opt.Shards)), nil); err != nil {
		return err
	}
	ix.copies = append(ix.copies, next)
	return nil
}

// note changes the target's meta.
func (ix *Index) note(ctx context.Context, change func(*meta)) error {
	m := ix.target().meta
	change(&m)
	if err := ix.receipts.sign(&m); err != nil {
		return err
	}
	if err := ix.write(ctx, http.MethodPut, "/"+ix.target().name+"/_mapping", encode(mappings{Meta: m}), nil); err != nil {
		return err
	}
	ix.target().meta = m
	return nil
}

// Publish implements [fulltext.Engine].
func (ix *Index) Publish(ctx context.Context) error {
	if len(ix.copies) == 0 {
		return fulltext.ErrMissing
	}
	if ix.unrefreshed || !ix.target().live {
		var reply struct {
			Shards shards `json:"_shards"`
		}
		if err := ix.write(ctx, http.MethodPost, "/"+ix.target().name+"/_refresh", nil, &reply); err != nil {
			return err
		}
		if reply.Shards.Failed > 0 {
			return ix.shardFailure(reply.Shards)
		}
		ix.unrefreshed = false
	}
	if err := ix.swap(ctx); err != nil || ix.target().meta.Replicas == ix.opt.Replicas {
		return err
	}
	if err := ix.write(ctx, http.MethodPut, "/"+ix.target().name+"/_settings", encode(settings{Replicas: ix.opt.Replicas}), nil); err != nil {
		return err
	}
	return ix.note(ctx, func(m *meta) { m.Replicas = ix.opt.Replicas })
}

// swap moves the alias and deletes the older indexes, in one atomic step.
func (ix *Index) swap(ctx context.Context) error {
	if ix.target().live {
		return nil
	}
	type operand struct {
		Index string `json:"index"`
		Alias string `json:"alias,omitempty"`
	}
	type action struct {
		Add    operand `json:"add,omitzero"`
		Delete operand `json:"remove_index,omitzero"`
	}
	body := struct {
		Actions []action `json:"actions"`
	}{[]action{{Add: operand{ix.target().name, ix.opt.Name}}}}
	older := len(ix.copies) - 1
	for _, c := range ix.copies[:older] {
		body.Actions = append(body.Actions, action{Delete: operand{Index: c.name}})
	}
	if err := ix.write(ctx, http.MethodPost, "/_aliases", encode(body), nil); err != nil {
		return err
	}
	ix.copies, ix.copies[older].live = ix.copies[older:], true
	return nil
}
