package profile

import (
	"path"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/asm"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

func isPerfReportHeading(text string) bool {
	return strings.Contains(text, "Symbol") &&
		(strings.Contains(text, "Overhead") || strings.Contains(text, "Children"))
}

// perfReportRow reads a row of perf report or perf top:
//
//	27.64%  GC Thread#0  libjvm.so  [.] CardScanner::scan
func perfReportRow(text string, _ bool) (artifact.Hotspot, bool) {
	percents, rest := figure.LeadingPercents(strings.TrimLeft(text, "+- \t"))
	if len(percents) == 0 {
		return artifact.Hotspot{}, false
	}
	for _, level := range [...]string{"[.] ", "[k] ", "[g] ", "[u] ", "[H] "} {
		columns, symbol, found := strings.Cut(rest, level)
		if !found {
			continue
		}
		columns = strings.TrimSpace(columns)
		module := columns[strings.LastIndexAny(columns, " \t")+1:]
		if at := strings.Index(columns, "[JIT] tid "); at >= 0 {
			module = columns[at:]
		} else if isSampleCount(module) {
			module = ""
		}
		symbol, _, _ = strings.Cut(strings.TrimSpace(symbol), "   ") // further columns, such as IPC
		h := artifact.Hotspot{Percent: percents[0], Symbol: symbol, Module: module}
		if len(percents) == 2 && percents[1] <= percents[0] {
			h.SelfPercent = &percents[1]
		}
		return h, true
	}
	return artifact.Hotspot{}, false
}

func isPerfasmHeading(text string) bool {
	return strings.Contains(text, "[Hottest Regions]") || strings.Contains(text, "[Hottest Methods")
}

// perfasmSource returns the tier or library that opens text, or "".
func perfasmSource(text string) string {
	word, rest := lex.CutWord(text)
	second, rest := lex.CutWord(rest)
	level, _ := lex.CutWord(rest)
	switch {
	case second == "level" && len(level) == 1 && figure.IsDigit(level[0]) && strings.HasSuffix(word, ",") &&
		lex.IsAlphanumeric(word[:len(word)-1]):
		return text[:len(text)-len(rest)+1]
	case word == "runtime" && second == "stub":
		return strings.TrimRight(text[:len(text)-len(rest)], " \t")
	case word == "interpreter", word == "kernel", isLibrary(word):
		return word
	}
	return ""
}

// isLibrary recognises "libjvm.so", "libc.so.6", "[vdso]" and "<unknown>".
func isLibrary(word string) bool {
	if n := len(word); n > 2 && (word[0] == '[' && word[n-1] == ']' || word[0] == '<' && word[n-1] == '>') {
		return !strings.ContainsAny(word[1:n-1], "[]<>:+")
	}
	name := word
	if unnumbered := strings.TrimRight(word, "0123456789."); strings.HasSuffix(unnumbered, ".so") {
		name = unnumbered
	}
	switch path.Ext(name) {
	case ".so", ".dylib", ".dll", ".DLL", ".map", ".exe", ".sys":
		return name[0] != '.' && !strings.ContainsAny(name, "/:($")
	}
	return false
}

// perfasmRow reads a row of the hottest regions or methods, new or old:
//
//	52.14%   c2, level 4  org.example.Cart::total, version 640 (96 bytes)
//	52.14%   48.02%  [0x7f10:0x7f9c] in org.example.Cart::total
func perfasmRow(text string, headed bool) (artifact.Hotspot, bool) {
	percents, rest := figure.LeadingPercents(text)
	if len(percents) == 0 || rest == "" {
		return artifact.Hotspot{}, false
	}
	h := artifact.Hotspot{Percent: percents[0]}
	if isProfileRemainder(rest) {
		h.Symbol = rest
		return h, true
	}
	if _, symbol, old := strings.Cut(rest, "] in "); old && strings.HasPrefix(rest, "[0x") {
		rest, headed = symbol, true
	}
	sized := strings.HasSuffix(rest, " bytes)")
	rest = asm.TrimSymbolVersion(rest)
	source := perfasmSource(rest)
	if source == "" && !strings.HasPrefix(rest, "<") {
		if at := strings.Index(rest, "  "); at > 0 {
			source = rest[:at]
		} else if strings.HasPrefix(rest, "java ") {
			source = "java"
		}
	}
	if headed && source == rest && strings.HasPrefix(rest, "<") { // "<unknown>", from nowhere
		source = ""
	}
	h.Module, h.Symbol = lex.SingleSpaced(source), strings.TrimSpace(rest[len(source):])
	if symbol, library, ok := strings.Cut(h.Symbol, " ("); ok && source == "" &&
		perfasmSource(strings.TrimSuffix(library, ")")) != "" {
		h.Symbol, h.Module = symbol, strings.TrimSuffix(library, ")")
	}
	proven := strings.Contains(source, ", level ") || sized && source != "" ||
		(strings.Contains(source, ".so") || strings.Contains(source, "kernel")) && !strings.Contains(h.Symbol, " ")
	return h, h.Symbol != "" && (headed || proven || perfasmSource(source) != "" && isQualifiedSymbol(h.Symbol))
}

func isStackProfilerHeading(text string) bool { return strings.Contains(text, "[Thread state: ") }

// stackProfilerRow reads JMH's -prof stack: the share of all samples, then of the state's.
//
//	31.3%  46.9% org.example.Cart.total
func stackProfilerRow(text string, headed bool) (artifact.Hotspot, bool) {
	percents, symbol := figure.LeadingPercents(text)
	if len(percents) != 2 || symbol == "" {
		return artifact.Hotspot{}, false
	}
	return artifact.Hotspot{Percent: percents[0], Symbol: symbol}, headed || isQualifiedSymbol(symbol)
}

func isAsyncProfilerHeading(text string) bool {
	return strings.HasSuffix(text, "top") && strings.Contains(text, "percent") && strings.Contains(text, "samples")
}

// asyncProfilerRow reads the total, its share, the samples and the top frame:
//
//	8410227391   28.03%      841  org.example.Cart.total
func asyncProfilerRow(text string, headed bool) (artifact.Hotspot, bool) {
	total, rest := lex.CutWord(text)
	if !isSampleCount(total) {
		return artifact.Hotspot{}, false
	}
	// Before 1.3: "8410227391 (28.03%)".
	if share, after, closed := strings.Cut(rest, ")"); closed && strings.HasPrefix(share, "(") {
		if samples, _ := lex.CutWord(after); !isSampleCount(samples) {
			after = total + after
		}
		rest = share[1:] + " " + after
	}
	return jfrSummaryRow(rest, headed || strings.Contains(rest, "_") || len(total) > 6)
}

func isHprofHeading(text string) bool {
	return strings.Contains(text, "rank") && strings.Contains(text, "accum") && strings.HasSuffix(text, "method")
}

// hprofRow reads the rank, share, running total, samples, trace and method:
//
//	1 47.87% 47.87%      44 300027 org.example.Cart.total
func hprofRow(text string, _ bool) (artifact.Hotspot, bool) {
	rank, rest := lex.CutWord(text)
	percents, rest := figure.LeadingPercents(rest)
	count, rest := lex.CutWord(rest)
	trace, symbol := lex.CutWord(rest)
	if len(percents) != 2 || !isSampleCount(rank) || !isSampleCount(count) || !isSampleCount(trace) {
		return artifact.Hotspot{}, false
	}
	return artifact.Hotspot{Percent: percents[0], Symbol: symbol}, strings.Contains(symbol, ".") &&
		!strings.Contains(symbol, " ")
}

func isXprofHeading(text string) bool {
	return strings.Contains(text, "+ native") && strings.HasSuffix(text, "Method")
}

// xprofRow reads -Xprof's share, and the ticks in Java and in native code:
//
//	41.2%    58  +     3    org.example.Cart.total
func xprofRow(text string, _ bool) (artifact.Hotspot, bool) {
	percents, rest := figure.LeadingPercents(text)
	ticks, rest := lex.CutWord(rest)
	plus, rest := lex.CutWord(rest)
	native, symbol := lex.CutWord(rest)
	if len(percents) != 1 || plus != "+" || !isSampleCount(ticks) || !isSampleCount(native) {
		return artifact.Hotspot{}, false
	}
	return artifact.Hotspot{Percent: percents[0], Symbol: symbol}, strings.Contains(symbol, ".") ||
		isProfileRemainder(symbol)
}

func isJFRSummaryHeading(text string) bool {
	return strings.Contains(text, "PERCENT") && strings.HasSuffix(text, "STACK")
}

// jfrSummaryRow reads the summary that Lucene's build makes of a recording:
//
//	6.18%         25515         org.example.Cart#total() [Inlined code]
func jfrSummaryRow(text string, headed bool) (artifact.Hotspot, bool) {
	percents, rest := figure.LeadingPercents(text)
	samples, symbol := lex.CutWord(rest)
	if len(percents) != 1 || !isSampleCount(samples) || symbol == "" {
		return artifact.Hotspot{}, false
	}
	h := artifact.Hotspot{Percent: percents[0], Symbol: symbol, Samples: sampleCount(samples)}
	if name, tier, ok := strings.Cut(symbol, " ["); ok && strings.HasSuffix(tier, " code]") {
		h.Symbol, h.Module = name, strings.TrimSuffix(tier, "]")
	}
	return h, headed || isQualifiedSymbol(h.Symbol)
}

func isJFRViewHeading(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "Method ") && strings.HasSuffix(text, "Percent") ||
		strings.HasSuffix(text, " Allocation Pressure")
}

// jfrViewRow reads jfr view's hot-methods and its allocation views:
//
//	org.example.Cart.total(int, long)            1,204  12.34%
func jfrViewRow(text string, headed bool) (artifact.Hotspot, bool) {
	at := strings.LastIndexAny(text, " \t")
	percent, ok := figure.Percent(text[at+1:])
	if !ok || at < 0 {
		return artifact.Hotspot{}, false
	}
	symbol := strings.TrimSpace(text[:at])
	at = strings.LastIndexAny(symbol, " \t")
	counted := at > 0 && isSampleCount(symbol[at+1:])
	var samples int64
	if counted {
		symbol, samples = strings.TrimSpace(symbol[:at]), sampleCount(symbol[at+1:])
	}
	called := strings.HasSuffix(symbol, ")") || strings.HasSuffix(symbol, "...")
	return artifact.Hotspot{Percent: percent, Symbol: symbol, Samples: samples}, symbol != "" &&
		(headed || counted && called && isQualifiedSymbol(symbol))
}

// plainProfileRow reads a profile that its author cut down to two columns,
// perhaps of a Markdown table.
func plainProfileRow(text string, _ bool) (artifact.Hotspot, bool) {
	percents, symbol := figure.LeadingPercents(strings.TrimLeft(text, "| "))
	symbol = strings.Trim(symbol, "|` \t")
	if len(percents) != 1 || !isQualifiedSymbol(symbol) {
		return artifact.Hotspot{}, false
	}
	return artifact.Hotspot{Percent: percents[0], Symbol: symbol}, true
}

// isSampleCount recognises "25515", "1,204" and "312M".
func isSampleCount(word string) bool {
	return word != "" && word[0] >= '0' && word[0] <= '9' &&
		strings.Trim(strings.TrimRight(word, "kKMG"), "0123456789,.") == ""
}

// isQualifiedSymbol recognises "Cart::total", "Cart.total()" and "org.example.Cart.total(int)".
func isQualifiedSymbol(symbol string) bool {
	name, _, _ := strings.Cut(symbol, "(")
	if name == "" || strings.ContainsAny(name, " \t") ||
		len(name) < len(symbol) && !strings.Contains(symbol, ")") && !strings.HasSuffix(symbol, "...") {
		return false
	}
	packaged := name[0] >= 'a' && name[0] <= 'z' && strings.Count(name, ".")+strings.Count(name, "#") >= 2 &&
		name != strings.ToLower(name)
	called := name[0] >= 'A' && name[0] <= 'Z' && strings.Contains(name, ".") && strings.HasSuffix(symbol, ")")
	return packaged || called || strings.Contains(name, "::")
}
