package archive

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/limit"
)

// splitJiraXML yields each <item> of a feed. It only looks for those tags, so
// that an item that is malformed does not take the later ones with it.
func splitJiraXML(in *bufio.Reader, yield recordFunc) {
	var (
		item          []byte
		inItem, cdata bool
		inFeed        bool
		line, start   = 1, 0
	)
	for {
		piece, err := in.ReadSlice('<')
		line += bytes.Count(piece, []byte("\n"))
		if inItem && len(item) <= limit.RecordSize {
			item = append(item, piece...)
		}
		cdata = cdata && !bytes.Contains(piece, []byte("]]>"))
		if errors.Is(err, bufio.ErrBufferFull) || err == nil && cdata {
			continue
		}
		if errors.Is(err, io.EOF) {
			if !inItem && !inFeed {
				return
			}
			err = errors.New("the XML is cut off")
		}
		if err != nil {
			yield(ingest.Record{}, line, err)
			return
		}
		switch next, _ := in.Peek(len("![CDATA[")); {
		case string(next) == "![CDATA[":
			cdata = true
		case opensWithTag(next, "item"):
			if inItem && !yield(ingest.Record{}, start, errors.New("the <item> is not closed")) {
				return
			}
			item, inItem, start = append(slices.Grow(item[:0], in.Buffered()+1), '<'), true, line
		case opensWithTag(next, "/item") && inItem:
			inItem = false
			if !yieldItem(append(item, "/item>"...), start, yield) {
				return
			}
		case opensWithTag(next, "rss"), opensWithTag(next, "/rss"):
			inFeed = next[0] != '/'
		}
	}
}

func opensWithTag(text []byte, name string) bool {
	return len(text) > len(name) && string(text[:len(name)]) == name && (text[len(name)] == '>' || text[len(name)] <= ' ')
}

func yieldItem(item []byte, line int, yield recordFunc) bool {
	if len(item) > limit.RecordSize {
		return yield(ingest.Record{}, line, limit.SizeError("the issue", limit.RecordSize))
	}
	return yield(ingest.Record{Format: ingest.JiraXML, Data: bytes.Clone(item)}, line, nil)
}
