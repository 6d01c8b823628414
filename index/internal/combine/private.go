package combine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest"
)

// withoutPrivate moves to r.Hidden what is not public, unless the user asked for it.
func (r *Result) withoutPrivate(copies []*Copy) []*Copy {
	r.markOffList(copies)
	if !slices.ContainsFunc(copies, func(c *Copy) bool { return c.Private != "" }) {
		return copies
	}
	markRestricted(copies)
	return slices.DeleteFunc(copies, func(c *Copy) bool {
		hidden := c.Withheld || c.Private != "" && !c.Admitted
		if hidden {
			r.Hidden, r.Knotted = append(r.Hidden, c), true
		}
		return hidden
	})
}

// markOffList marks each reply in a list's thread that went to none of the
// thread's lists. Another copy of it, from an archive, is still public.
func (r *Result) markOffList(copies []*Copy) {
	if !slices.ContainsFunc(copies, isDirectReply) {
		return
	}
	r.Knotted = true // the mail that it answers may yet arrive
	lists := listsOf(copies)
	for _, c := range copies {
		if isDirectReply(c) && len(lists) > 0 && !slices.ContainsFunc(c.To, func(name string) bool { return lists[name] }) {
			c.Private = cmp.Or(c.Private, ingest.OffList)
		}
	}
}

func isDirectReply(c *Copy) bool { return c.Direct && c.Parent != "" }

// listsOf returns the names of the lists that are known to have carried the thread.
func listsOf(copies []*Copy) map[string]bool {
	lists := map[string]bool{}
	for _, c := range copies {
		if c.Source == "mail" && !c.Direct {
			lists[c.List] = true
			for _, name := range c.To {
				lists[name] = true
			}
		}
		// Skara writes to lists alone, though its ids do not say to which.
		if c.Source == "mail" && slices.ContainsFunc(c.Joins, func(key string) bool { return strings.HasPrefix(key, "skara:") }) {
			lists["(skara)"] = true
		}
	}
	delete(lists, "")
	return lists
}

// markRestricted extends a tracker's restriction to the copies from before it
// was made, and to those that do not say. An issue's covers its comments.
func markRestricted(copies []*Copy) {
	deciding := map[identity]*Copy{}
	for _, c := range copies {
		if c.Source != "jira" || !c.SaysIfPrivate() {
			continue
		}
		if old := deciding[identityOf(c)]; old == nil || old.Private == "" && c.Private != "" && c.Edited.Equal(old.Edited) {
			deciding[identityOf(c)] = c
		}
	}
	why := map[identity]string{}
	for id, c := range deciding {
		why[id] = c.Private
	}
	for _, c := range copies {
		if c.Source == "jira" {
			c.Private = cmp.Or(c.Private, why[identityOf(c)], why[identity{c.Site, c.Parent}])
		}
	}
}
