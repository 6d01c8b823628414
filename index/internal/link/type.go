package link

import "slices"

// The types of link. Each reads from the thread to the target.
const (
	CausedBy     = "caused-by"
	Causes       = "causes"
	Fixes        = "fixes"
	FixedBy      = "fixed-by"
	Reviews      = "reviews"
	ReviewedIn   = "reviewed-in"
	DuplicateOf  = "duplicate-of"
	DuplicatedBy = "duplicated-by"
	BackportOf   = "backport-of"
	BackportedBy = "backported-by"
	TrackedBy    = "tracked-by"
	Tracks       = "tracks"
	CitesThread  = "cites-thread"
	CitedBy      = "cited-by"
	Relates      = "relates"
	Mentions     = "mentions"
	MentionedBy  = "mentioned-by"
)

// Types lists each type beside its inverse, the most telling first.
var Types = [][2]string{
	{Fixes, FixedBy},
	{Reviews, ReviewedIn},
	{BackportOf, BackportedBy},
	{DuplicateOf, DuplicatedBy},
	{CausedBy, Causes},
	{TrackedBy, Tracks},
	{CitesThread, CitedBy},
	{Relates, Relates},
	{Mentions, MentionedBy},
}

// Rank is the place of a type in [Types], or -1 for what is no type.
func Rank(linkType string) int {
	return slices.IndexFunc(Types, func(pair [2]string) bool { return pair[0] == linkType || pair[1] == linkType })
}

// Inverse is the type of the same link, read from its target.
func Inverse(linkType string) string {
	pair := Types[Rank(linkType)]
	if pair[0] == linkType {
		return pair[1]
	}
	return pair[0]
}

// Names lists every type once.
func Names() []string {
	var names []string
	for _, pair := range Types {
		names = append(names, pair[0], pair[1])
	}
	return slices.Compact(names)
}
