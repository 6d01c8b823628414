package fact

import "strings"

// Threads that no link joins find each other by tags: a backout may give only
// the title of its change, and a report only the hash of its cause.

// CommitPrefix starts the target of a link to a commit.
const CommitPrefix = "commit:"

// IsJDKBug reports whether key is that of an issue in JBS. Other trackers' versions are not JDKs.
func IsJDKBug(key string) bool { return strings.HasPrefix(key, "JDK-") }

// Commit returns the hash that a link's target is, if it is one.
func Commit(target string) (hash string, ok bool) { return strings.CutPrefix(target, CommitPrefix) }

// CommitTag is the same for every abbreviation of a hash.
func CommitTag(hash string) string {
	const shortest = 7
	return CommitPrefix + hash[:min(len(hash), shortest)]
}

// Names returns the tags by which a backout or redo may name the bug id.
func (c Change) Names(id string) []string {
	names := append([]string{id}, c.Backports...)
	if c.Title != "" {
		names = append(names, titleTag(c.Title))
	}
	return names
}

// CommitTags returns the tags by which a report may blame the change.
func (c Change) CommitTags() []string {
	tags := make([]string, len(c.Commits))
	for i, hash := range c.Commits {
		tags[i] = CommitTag(hash)
	}
	return tags
}

// Names returns the tags of the changes that s may be.
func (s Subject) Names() []string {
	if s.Title == "" {
		return s.Bugs
	}
	return append([]string{titleTag(s.Title)}, s.Bugs...)
}

func titleTag(title string) string { return "title:" + title }

// Tags returns those that the thread id answers to, and those of the threads that it speaks of.
func (f Facts) Tags(id string) (own, sought []string) {
	if IsJDKBug(id) {
		own = append(f.Change.Names(id), f.Change.CommitTags()...)
	}
	sought = append(sought, f.Change.Reworks.Names()...)
	for _, l := range f.Links {
		if hash, ok := Commit(l.Target); ok {
			sought = append(sought, CommitTag(hash))
		}
	}
	return own, sought
}
