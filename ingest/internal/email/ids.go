package email

import (
	"slices"
	"strings"
)

// maxReferences is how many ancestors of a message are kept: the first and the latest.
const maxReferences = 100

// ID returns the id in a Message-ID field, without brackets, or "" for one that
// is missing or could not be unique.
func ID(field string) string {
	id := Decode(field)
	if _, rest, ok := strings.Cut(id, "<"); ok {
		id, _, _ = strings.Cut(strings.TrimLeft(rest, "<"), ">")
	}
	id = strings.ReplaceAll(id, " ", "") // long ids get folded
	if isPlaceholder(id) {
		return ""
	}
	return id
}

// What mailers write when they have no id to give.
var placeholders = []string{"", "0", "null", "(null)", "nil", "none", "unknown", "undefined", "no.id", "no-id", "message-id", "messageid"}

func isPlaceholder(id string) bool {
	local, _, _ := strings.Cut(id, "@")
	return slices.ContainsFunc(placeholders, func(p string) bool { return strings.EqualFold(p, local) })
}

// Ancestors returns the ids that the message refers to, oldest first. The last
// is its parent.
func (h *Header) Ancestors() []string {
	ids := referencedIDs(Decode(h.References))
	if parent := repliedID(Decode(h.InReplyTo)); parent != "" {
		ids = append(slices.DeleteFunc(ids, func(id string) bool { return id == parent }), parent)
	}
	own := ID(h.MessageID)
	ids = slices.DeleteFunc(ids, func(id string) bool { return id == own })
	if len(ids) > maxReferences {
		ids = slices.Delete(ids, 1, len(ids)-maxReferences+1)
	}
	return ids
}

func referencedIDs(field string) (ids []string) {
	if !strings.Contains(field, "<") {
		if strings.Contains(field, "@") && !strings.Contains(field, " ") && isReference(field) {
			return []string{field}
		}
		return nil
	}
	for {
		before, rest, ok := strings.Cut(field, ">")
		if !ok {
			return ids
		}
		if open := strings.LastIndexByte(before, '<'); open >= 0 {
			if id := strings.ReplaceAll(before[open+1:], " ", ""); isReference(id) {
				ids = append(ids, id)
			}
		}
		field = rest
	}
}

// isReference is stricter than [ID], since a junk reference merges threads.
func isReference(id string) bool {
	return !isPlaceholder(id) && (strings.Contains(id, "@") || len(id) >= 8)
}

// repliedID finds the id in In-Reply-To, where old mailers also wrote prose
// with addresses: `Message from Ada <ada@example.org> of "Monday" <id@host>`.
func repliedID(field string) string {
	ids := referencedIDs(field)
	if len(ids) == 0 {
		return ""
	}
	if field[0] == '<' || field == ids[0] {
		return ids[0]
	}
	last := ids[len(ids)-1]
	local, _, _ := strings.Cut(last, "@")
	if strings.HasSuffix(field, ">") && len(local) >= 8 && strings.ContainsAny(local, "0123456789") {
		return last
	}
	return ""
}
