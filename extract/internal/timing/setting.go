package timing

import (
	"regexp"

	"github.com/perflore/perflore/extract/internal/figure"
)

// A range, a wish and a setting also go from one time to another. None of them was measured.

// knob matches what people set to a time: by its noun, or by the name of its option.
// An option with its value, as in "with -XX:MaxGCPauseMillis=50", is only a circumstance.
const knob = `(?:\b(?i:goals?|budgets?|ttl|back-?off|sl[ao]|quantum|time ?slice|lease|keep-?alive|linger|cap|` +
	`heartbeat|grace|retention|debounce|frequency|cadence|lifetime|animation|cool-?down|` +
	`(?:pause|latency|time) targets?|target (?:pause|latency|time)|(?:retry|poll\w*) (?:pause|time)|` +
	`(?:warm-?up|measurement) iterations?|(?:iteration|test|soak|run) length|(?:batch|sliding|time|flush) window|` +
	`(?:set|configured|capped) (?:to|at))\b` +
	`|-XX:\w+(?:$|[^\w=])|(?:^|[^:])-D[\w.]+(?:$|[^\w.=])` +
	`|\b[A-Za-z]+[a-zC](?:Millis|Ms|Nanos|Seconds|Timeout|Interval|Delay|Period)(?:$|[^\w=(])|\w[._]ms(?:$|[^\w=]))`

const hedges = `rang(?:e|es|ed|ing)|var(?:y|ies|ied|ying)|anywhere|between|(?:takes?|took|taking) from` +
	`|should|would|could|expect\w*|if`

var (
	settingRE = regexp.MustCompile(`(?i)\b(?:` + hedges + `|time-?outs?|timeout\w+|intervals?|delay|sleep\w*|period` +
		`|limit|threshold|defaults?|deadline|wait\w*|granularity|resolution|expir\w+)\b`)
	hedgeRE = regexp.MustCompile(`(?i)\b(?:` + hedges + `)\b`)
	// A setting named before this is the cause: "a higher limit cut the run time from".
	effectRE = regexp.MustCompile(`(?i)\b(?:cuts?|(?:reduc|improv|halv|doubl|increas)e[sd]|(?:lower|shorten)(?:s|ed)` +
		`|brings|brought) (?:the |our |my )?(?:(?:run|response|elapsed|wall|total|build|execution|start-?up) ?time` +
		`|latency|throughput|start-?up)\b`)
	// A setting named here is not what changed: "With a 30 s timeout, this cuts ...".
	circumstanceRE = regexp.MustCompile(`(?i)^\s*(?:with|using|under|given) (?:[^,]|,\d)*, ` +
		`(?:this|it|the (?:patch|change|fix)) `)

	knobRE = regexp.MustCompile(knob)
	// "from 150 ms to 400 ms of the pause goal"
	ofKnobRE = regexp.MustCompile(`^(?:of|for|in|as) (?:\w+ ){0,3}(?:` + knob + `|time-?out|interval|delay|limit)`)
	// A measure named after the knob is what changed: "a lower goal cut the latency from".
	measureRE = regexp.MustCompile(`(?i)\b(?:latenc(?:y|ies)|throughput|p\d\d|pauses|start-?up|duration|takes?|took|` +
		`(?:run|response|elapsed|wall|total|build|gc|the) ?time)\b`)
	// People raise a setting on purpose, and never a cost.
	raisedRE = regexp.MustCompile(`(?i)(?:^\W*(?:by |after |try )?|\b(?:I|we|you|please|to)(?:'ve| have| had| also| just| then)? )` +
		`(?:increas|rais|bump|extend|doubl|tun|configur|lower|shorten)(?:e|ed|ing)? `)
)

// isSetting reports whether the sentence that leads up to a timing speaks of something other than a measurement.
func isSetting(lead string) bool {
	if at := effectRE.FindStringIndex(lead); at != nil && !hedgeRE.MatchString(lead) {
		lead = lead[at[0]:]
	}
	if settingRE.MatchString(lead[len(circumstanceRE.FindString(lead)):]) {
		return true
	}
	knobs := knobRE.FindAllStringIndex(lead, -1)
	return knobs != nil && !measureRE.MatchString(lead[knobs[len(knobs)-1][1]:])
}

// isChosen reports whether the author raised the time that follows lead: "We increased it from".
func isChosen(lead, unit string) bool {
	at := raisedRE.FindStringIndex(lead)
	if u, _ := figure.UnitOf(unit); at == nil || u.Base != "ns" {
		return false
	}
	return !changeRE.MatchString(lead[at[1]:]) // "Increasing the heap cut the time from"
}
