package combine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest"
)

// maxCompared bounds the work for a mailer that gives all its mail one Message-ID.
// A copy is compared with this many of those before it by date.
const maxCompared = 64

// differentMails splits the copies of one key, best first, into the mails that they are copies of.
func differentMails(copies []*Copy) [][]*Copy {
	// Skara's ids are made from what they name, and a text without an id is keyed by its content.
	if len(copies) == 1 || !strings.HasPrefix(copies[0].Key, "mail:") || copies[0].MessageID == "" {
		return [][]*Copy{copies}
	}
	gists := make([]*gist, len(copies))
	for i, c := range copies {
		gists[i] = gistOf(c)
	}
	byDate := slices.SortedStableFunc(slices.Values(gists), func(a, b *gist) int { return a.Date.Compare(b.Date) })
	for i, g := range byDate {
		for _, earlier := range byDate[max(0, i-maxCompared):i] {
			if a, b := g.root(), earlier.root(); a != b && sameMail(g, earlier) {
				a.sameAs = b
			}
		}
	}
	var mails [][]*Copy
	for _, same := range groupBy(gists, (*gist).root) {
		mail := make([]*Copy, len(same))
		for i, g := range same {
			mail[i] = g.Copy
		}
		mails = append(mails, mail)
	}
	return mails
}

// separateMails leaves a reused Message-ID to the earliest mail, gives the
// others keys made from their content, and lets each reply find its own parent.
func (r *Result) separateMails() {
	reused := map[string][]*Post{}
	present := map[string]bool{}
	for _, same := range groupBy(r.Posts, func(p *Post) string { return p.Key }) {
		key := same[0].Key
		if present[key] = true; len(same) > 1 {
			reused[key] = r.nameMails(same)
		}
	}
	if len(reused) == 0 {
		return
	}
	r.Knotted = true
	for _, p := range r.Posts {
		own, placed := p.Key, present[p.Parent] && reused[p.Parent] == nil
		p.rename(func(name string) string {
			switch {
			case reused[name] == nil || name == own:
				return name
			case placed: // its parent knows better
				return own
			}
			return answered(reused[name], p).Key
		})
	}
}

// nameMails keys the mails that share a key, and returns them by date.
func (r *Result) nameMails(mails []*Post) []*Post {
	plain := mails[0].Key
	names := map[*Post][]string{}
	for _, p := range mails {
		for _, c := range p.Copies {
			names[p] = append(names[p], ingest.MailID(fmt.Sprintln(c.MessageID, c.Date.Unix(), c.Address, c.Title, c.Body, c.Rank)))
		}
		names[p] = set(names[p])
	}
	slices.SortFunc(mails, func(a, b *Post) int {
		return cmp.Or(a.Date.Compare(b.Date), strings.Compare(names[a][0], names[b][0]))
	})
	for i, p := range mails {
		if i > 0 {
			p.Key = names[p][0]
		}
		// Each copy's name stays good when a further copy changes the key.
		p.Joins = append(slices.Clip(p.Joins), names[p]...)
		for _, name := range names[p] {
			r.Rivals = append(r.Rivals, Rival{plain, name, p.Key, firstRecord(p.Copies)})
		}
	}
	return mails
}

// answered picks, of mails by date, the latest before reply that has its subject, or else the latest before it.
func answered(mails []*Post, reply *Post) *Post {
	before, _ := slices.BinarySearchFunc(mails, reply, func(m, reply *Post) int { return cmp.Or(m.Date.Compare(reply.Date), -1) })
	subject := subjectWords(reply.Title)
	sameSubject := func(m *Post) bool { return m != reply && slices.Equal(subjectWords(m.Title), subject) }
	for _, m := range slices.Backward(mails[max(0, before-maxCompared):before]) {
		if sameSubject(m) {
			return m
		}
	}
	// Clocks lie.
	if i := slices.IndexFunc(mails[before:min(len(mails), before+maxCompared)], sameSubject); i >= 0 {
		return mails[before+i]
	}
	return mails[max(0, before-1)]
}
