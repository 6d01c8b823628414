package likeness

import (
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/thread"
)

// A line of PrintCompilation or of -Xlog:jit+compilation has numbers and flags before the method, and its size after.
var compilationRE = regexp.MustCompile(`\d[ %s!bn]* \S+::\S+ (?:@ \d+ )?\((?:\d+ bytes|native)\)`)

// DropLogged forgets the subject's hot methods that p's thread names only in a list of
// compilations, since every JVM compiles the same few at start-up. It reads the posts only if p has one.
func (p *Profile) DropLogged(subject *Profile, title string, posts iter.Seq[*thread.Post]) {
	keys := p.hotKeys(subject)
	if len(keys) == 0 {
		return
	}
	logged, named := map[string]bool{}, map[string]bool{}
	note := func(line string, in map[string]bool) {
		line = strings.ToLower(separators.Replace(line))
		for _, key := range keys {
			in[key] = in[key] || strings.Contains(line, key)
		}
	}
	note(title, named)
	for post := range posts {
		lines := strings.Split(post.Body, "\n")
		for i, line := range lines {
			// The header of a tree was chosen by its author.
			if isCompilation(line) && (i+1 == len(lines) || !isCall(lines[i+1])) {
				note(line, logged)
			} else {
				note(line, named)
			}
		}
	}
	p.filters = maps.Clone(p.filters)
	p.filters[hot.field] = slices.DeleteFunc(slices.Clone(p.filters[hot.field]), func(method string) bool {
		key := symbolKey(method)
		return logged[key] && !named[key]
	})
}

// hotKeys returns the keys of the subject's hot methods that p has.
func (p *Profile) hotKeys(subject *Profile) (keys []string) {
	for _, s := range subject.signs {
		if s.kind == hot {
			keys = append(keys, symbolKey(s.symbol))
		}
	}
	if len(keys) == 0 {
		return nil
	}
	has := p.symbols(hot)
	return slices.DeleteFunc(keys, func(key string) bool { return has[key] == "" })
}

func isCompilation(line string) bool {
	return strings.Contains(line, "::") && !isCall(line) && compilationRE.MatchString(line)
}

func isCall(line string) bool {
	before, _, named := strings.Cut(line, "::")
	return named && strings.Contains(before, "@ ")
}
