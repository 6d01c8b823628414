package pages

import "strings"

const maxIndent = 5

// arrange orders replies, given oldest first, as a tree is read. Like a mail
// reader's narrow tree, it indents only where the conversation branches.
func arrange(replies []*reply, title string, tracked bool) []*reply {
	byKey, children := map[string]*reply{}, map[*reply][]*reply{}
	for _, r := range replies {
		// Only an earlier post can be a parent, so forged headers make no cycle.
		parent := byKey[r.Parent]
		if parent == replies[0] && tracked { // the comments on a bug or pull request form a list
			parent = nil
		}
		byKey[r.Key], children[parent] = r, append(children[parent], r)
	}
	ordered := make([]*reply, 0, len(replies))
	var visit func(parent *reply, branched bool)
	visit = func(parent *reply, branched bool) {
		siblings := children[parent]
		for _, r := range siblings {
			if parent != nil {
				r.Indent = parent.Indent
				if branched || len(siblings) > 1 {
					r.Indent = min(r.Indent+1, maxIndent)
				}
				if ordered[len(ordered)-1] != parent {
					r.To = parent
				}
			}
			ordered = append(ordered, r)
			visit(r, len(siblings) > 1 && (parent != nil || r != replies[0]))
		}
	}
	visit(nil, false)
	for _, r := range ordered {
		if r.Source == "mail" && !sameSubject(r.Title, title) {
			r.Subject, title = r.Title, r.Title
		}
	}
	return ordered
}

// sameSubject looks past prefixes such as "Re:" and "RFR:", and a version such as "[v2]".
func sameSubject(a, b string) bool {
	end := func(subject string) string {
		subject, _, _ = strings.Cut(subject, " [v")
		return strings.Join(strings.Fields(subject[strings.LastIndexByte(subject, ':')+1:]), " ")
	}
	return strings.HasSuffix(end(a), end(b)) || strings.HasSuffix(end(b), end(a))
}
