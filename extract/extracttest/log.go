package extracttest

import (
	"fmt"
	"strings"
)

// The shape of a long log.
const callsInMethod, classes, deepest = 12, 10_000, 4

const inlined = "inline (hot)"

func verdictOf(id, call int, planted string) string {
	if id%10 == 0 && call == callsInMethod-1 {
		return planted
	}
	return inlined
}

// LongLog invents a PrintInlining log of about size bytes, in which C2 compiles
// each method once, so that every tree must be compared. The callees are from
// 120,000 methods. In every tenth tree, one call has the given verdict.
func LongLog(size int, verdict string) string {
	const margin = 30
	var log strings.Builder
	log.Grow(size)
	for id := 1; log.Len() < size; id++ {
		fmt.Fprintf(&log, "%d %4d       4       org.example.Part%d::run (90 bytes)\n", id, id, id)
		for i := range callsInMethod {
			fmt.Fprintf(&log, "%*s@ %d   org.example.Part%d::step%d (90 bytes)   %s\n",
				margin+2*(i%deepest), "", i, id%classes, i, verdictOf(id, i, verdict))
		}
	}
	return log.String()
}

// LongXML is [LongLog] as LogCompilation writes it, with none of the tags that tell of other things than calls.
func LongXML(size int, verdict string) string {
	var log strings.Builder
	log.Grow(size)
	log.WriteString("<?xml version='1.0'?>\n<hotspot_log version='160 1'>\n")
	for id := 1; log.Len() < size; id++ {
		fmt.Fprintf(&log, "<task compile_id='%d' method='org.example.Part%[1]d run ()V' bytes='90'>\n", id)
		fmt.Fprintf(&log, "<klass id='1' name='org.example.Part%d'/>\n<parse method='2'>\n", id%classes)
		for i := range callsInMethod {
			said, tag := verdictOf(id, i, verdict), "inline_success"
			if said != inlined {
				tag = "inline_fail"
			}
			fmt.Fprintf(&log, "<bc code='182' bci='%d'/>\n<method id='1%[1]d' holder='1' name='step%[1]d' bytes='90'/>\n"+
				"<call method='1%[1]d' count='5000'/>\n<%s reason='%s'/>\n<parse method='1%[1]d'>\n", i, tag, said)
			if i%deepest == deepest-1 {
				log.WriteString(strings.Repeat("</parse>\n", deepest))
			}
		}
		log.WriteString("</parse>\n<task_done success='1'/>\n</task>\n")
	}
	return log.String() + "</hotspot_log>\n"
}
