package ingest

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/ingest/internal/email"
)

// The reasons why a post is not public, beside those that a mail's header gives.
const (
	OffList           = "off-list reply" // which only its thread can show
	securityLevel     = "issue with a security level"
	restrictedComment = "restricted comment"
	pendingReview     = "pending review"
	hiddenComment     = "comment hidden as spam or abuse"
)

// withheld marks, in each format, what stands in the place of private text.
const withheld = "perflore-withheld"

// TextMark is a short hash of a comment's words, or "" if it has none. By it a comment is known in an
// export without ids, even when its text was withheld or forgotten.
func (p *Post) TextMark() string {
	if p.Withheld {
		return p.Body
	}
	return Mark(p.Body)
}

// Mark is a short hash of text without its white space, or "" if that leaves nothing.
func Mark(text string) string {
	if text = strings.Join(strings.Fields(text), ""); text == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

const restTime = "2006-01-02T15:04:05.000-0700"

// Withhold returns what may be kept of a record whose posts are these, once
// its private text is gone, and false if nothing is worth keeping. What is kept
// of a private post says that it exists and is private: an older, public copy
// must be hidden in whatever order the two arrive.
func Withhold(r Record, posts []Post) (Record, bool) {
	switch first := &posts[0]; {
	case r.Format == Mail:
		return mailStub(r, first), first.Private == OffList || first.Private == email.Deleted
	case first.Source != "jira":
		return Record{}, false
	case first.Private != "":
		return issueStub(first), true
	}
	private := map[string]bool{}
	for _, p := range posts {
		private[strings.TrimPrefix(p.Key, posts[0].Key+"/")] = p.Private != ""
	}
	return replaceComments(r, func(id string) bool { return private[id] }, true), true
}

// mailStub keeps a mail's place in its thread, by which replies to it are known as off-list.
func mailStub(r Record, p *Post) Record {
	h, _ := email.Split(bytes.TrimLeft(r.Data, " \t\r\n"))
	stub := Record{Format: Mail}
	stub.Data = fmt.Appendf(nil, "X-%s: %s\nMessage-ID: <%s>\nReferences:", withheld, p.Private, p.MessageID)
	for _, id := range h.Ancestors() {
		stub.Data = fmt.Appendf(stub.Data, " <%s>", id)
	}
	if !p.Direct {
		stub.List = p.List
		if len(p.To) > 0 {
			stub.Data = fmt.Appendf(stub.Data, "\nList-Id: <%s>", p.To[0])
		}
	}
	stub.Data = append(stub.Data, "\n\n"...)
	return stub
}

func issueStub(p *Post) Record {
	stub := Record{Format: JiraJSON}
	if p.Site != "" {
		stub.URL = "https://" + p.Site
	}
	stub.Data = fmt.Appendf(nil, `{"key":%q,"fields":{"created":%q,"updated":%q,"security":{"name":%q}}}`,
		p.Key, p.Date.Format(restTime), p.Edited.Format(restTime), withheld)
	return stub
}

// WithoutComments returns a Jira issue's record without the comments whose ids drop accepts.
func WithoutComments(r Record, drop func(id string) bool) Record {
	return replaceComments(r, drop, false)
}

// replaceComments drops comments, or leaves a stub for each. A comment's id is what follows the issue in its key.
func replaceComments(r Record, drop func(id string) bool, stubs bool) Record {
	switch r.Format {
	case JiraJSON:
		r.Data = editJSON(r.Data, nil, func(issue jsonObject) {
			delete(issue, "renderedFields") // both repeat the comments
			delete(issue, "versionedRepresentations")
		})
		r.Data = editJSON(r.Data, []string{"fields", "comment"}, func(page jsonObject) {
			var comments []json.RawMessage
			_ = json.Unmarshal(page["comments"], &comments) // the record has been parsed
			kept := replaceRESTComments(comments, drop, stubs)
			page["comments"], _ = json.Marshal(kept)
			if total, err := strconv.Atoi(string(page["total"])); err == nil {
				page["total"] = strconv.AppendInt(nil, int64(total-len(comments)+len(kept)), 10)
			}
		})
	case JiraXML:
		r.Data = xmlCommentRE.ReplaceAllFunc(r.Data, func(element []byte) []byte {
			return replaceXMLComment(element, drop, stubs)
		})
	}
	return r
}

type jsonObject = map[string]json.RawMessage

// editJSON changes the object at a path of keys.
func editJSON(data []byte, path []string, edit func(jsonObject)) []byte {
	var object jsonObject
	if json.Unmarshal(data, &object) != nil || object == nil {
		return data
	}
	if len(path) == 0 {
		edit(object)
	} else if inner, ok := object[path[0]]; ok {
		object[path[0]] = editJSON(inner, path[1:], edit)
	}
	edited, _ := json.Marshal(object) // all of it was just read
	return edited
}

func replaceRESTComments(comments []json.RawMessage, drop func(id string) bool, stubs bool) []json.RawMessage {
	for i, raw := range comments {
		var c restComment
		_ = json.Unmarshal(raw, &c)
		if remark := c.remark(); drop(remark.keyEnd()) {
			comments[i] = nil
			if stubs {
				comments[i] = fmt.Appendf(nil, `{"id":%s,"visibility":{"value":%q},"created":%q,"body":%q}`,
					jsonString(remark.keyEnd()), withheld, remark.created.Format(restTime), remark.mark())
			}
		}
	}
	return slices.DeleteFunc(comments, func(c json.RawMessage) bool { return c == nil })
}

// mark is the [Post.TextMark] that stands for the text in a stub.
func (c jiraRemark) mark() string {
	if c.restriction == withheld {
		return c.body
	}
	return Mark(cleanText(c.body))
}

func jsonString(s string) []byte {
	quoted, _ := json.Marshal(s)
	return quoted
}

var xmlCommentRE = regexp.MustCompile(`(?s)<comment(?:\s(?:[^>"']|"[^"]*"|'[^']*')*?)?(?:/>|>(?:<!\[CDATA\[.*?\]\]>|[^<])*</comment\s*>)`)

func replaceXMLComment(element []byte, drop func(id string) bool, stubs bool) []byte {
	var c rssComment
	if decodeXML(element, &c) != nil {
		return element
	}
	switch remark := c.remark(); {
	case !drop(remark.keyEnd()):
		return element
	case stubs:
		return fmt.Appendf(nil, `<comment id="%s" level="%s" created="%s">%s</comment>`,
			html.EscapeString(remark.keyEnd()), withheld, remark.created.Format(restTime), remark.mark())
	}
	return nil
}
