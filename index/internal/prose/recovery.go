package prose

// A recovery is said by a word of likeness and one for the earlier state: "like before", "back where it was".
const (
	likeness = "like|level|close|near|equal|identical|comparable|similar|par|parity|match|return|within"
	formerly = "previous|previously|old|original|earlier|former|usual|normal|pre|baseline"
)

var asBefore = Compile(
	likeness+" ~3 "+formerly+"|#jdk|#version", likeness+" ~2 before !the|we|i|you|it",
	"back to|at ~2 before|"+formerly+"|#jdk|#version",
	"same as|than ~2 #jdk|#version", "same|level|par as|with #number", "same ~2 "+formerly+"|#jdk|#version again",
	"like|as|where|what it|they|we ~1 used to", "like|where|what it|they|we was|were|had|did !not|a|an|the|to",
	"level of #jdk|#version again", "where|what #jdk|#version was|had",
	"as it|they ~1 was|were|did ~2 before|#jdk|#version", "fast|good|quick|low|small as ~3 before|#jdk|#version",
	"get|got|give|gave|at|again ~2 "+formerly+" ~1 level|figure|number|score|speed|performance|throughput|time|duration|latency",
)

// notBack are uses of those words that tell of no recovery.
var notBack = Compile("still|exactly|precisely|remain|stay|not|never|no|nowhere|if|would|should|will|hope|expect|want|need|try",
	"go|going|went|roll|switch|move|fall|fell|revert|port back", "look|seem|sound|feel like ~1 #jdk|#version",
	"same|similar ~1 problem|issue|slowdown|regression|error|crash", "as|just|equally slow|bad|high")

// AsBefore reports whether a clause says that things are as they were at some earlier time or version.
func AsBefore(w Words) bool { return asBefore.In(w) && !notBack.In(w) }
