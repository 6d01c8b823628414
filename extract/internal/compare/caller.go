package compare

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/jitlog"
	"github.com/perflore/perflore/extract/internal/lex"
)

// ownCallers finds for the JDK's methods, by key, the user's method under which each spent most of its self time.
// "Long.rotateLeft" alone does not tell the user where to look.
func ownCallers(s *artifact.Stacks) map[string]string {
	if s == nil {
		return nil
	}
	keys := make([]string, len(s.Symbols))
	for i, symbol := range s.Symbols {
		keys[i] = artifact.SymbolKey(symbol)
	}
	type call struct{ caller, callee string }
	self, under := map[string]int64{}, map[call]int64{}
	nearest := make([]string, len(s.Frames)) // of the user's methods, at or above each frame
	for i, f := range s.Frames {
		key := keys[f.Symbol]
		if isOwnMethod(s.Symbols[f.Symbol]) {
			nearest[i] = key
		} else if f.Caller >= 0 {
			nearest[i] = nearest[f.Caller]
		}
		if f.Self > 0 && jitlog.InJDK(key) {
			self[key] += f.Self
			under[call{nearest[i], key}] += f.Self
		}
	}
	callers := map[string]string{}
	for c, samples := range under {
		if samples > self[c.callee]/2 {
			callers[c.callee] = c.caller
		}
	}
	return callers
}

// isOwnMethod leaves out the JDK's methods, lambdas' hidden classes, and what is not Java:
// "start_thread", "JavaCalls::call", "/lib/libc.so.6", "[main tid=7]".
func isOwnMethod(symbol string) bool {
	return strings.Contains(symbol, ".") && !jitlog.InJDK(symbol) && symbol[0] != '[' &&
		!lex.ContainsAny(symbol, "$$Lambda", "::", ".so.") && !strings.HasSuffix(symbol, ".so")
}
