package figure

import "strings"

// A Unit is what a measurement's unit means.
type Unit struct {
	Base   string  // the normalised unit: "ns/op", "ops/s", "ns", "B"
	Factor float64 // how many of Base make one
	Better int     // +1 where higher is better, -1 lower, 0 neither
}

var units = func() map[string]Unit {
	all := map[string]Unit{
		"B/op": {"B/op", 1, -1}, "#/op": {"#/op", 1, -1},
		"clks/insn": {"clks/insn", 1, -1}, "insns/clk": {"insns/clk", 1, +1}, "CPI": {"clks/insn", 1, -1},
		"cycles/op": {"cycles/op", 1, -1}, "classes/op": {"classes/op", 1, -1},
		"cycles": {"cycles", 1, -1}, "instructions": {"instructions", 1, -1}, "branches": {"branches", 1, -1},
		"QPS": {"QPS", 1, +1}, "qps": {"QPS", 1, +1}, "TPS": {"ops/s", 1, +1}, "tps": {"ops/s", 1, +1},
		"fps": {"frames/s", 1, +1}, "FPS": {"frames/s", 1, +1},
		// JMH's gc.alloc.rate rises when the code gets faster, and when it allocates more.
		"MB/sec": {"MB/sec", 1, 0}, "counts": {"counts", 1, 0}, "#": {"#", 1, 0}, "classes/sec": {"classes/sec", 1, 0},
	}
	for nanos, names := range map[float64]string{
		1:      "ns nsec nsecs nanos nanosecond nanoseconds",
		1e3:    "us µs μs ?s usec usecs micros microsecond microseconds",
		1e6:    "ms msec msecs millis millisecond milliseconds",
		1e9:    "s sec secs second seconds",
		60e9:   "min mins minute minutes",
		3600e9: "hr hrs hour hours",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = Unit{"ns", nanos, -1}
			for _, op := range []string{"op", "ops", "call", "iter"} {
				all[name+"/"+op] = Unit{"ns/op", nanos, -1}
			}
			for _, op := range []string{"ops", "op", "req", "requests", "msg", "msgs", "calls"} {
				all[op+"/"+name] = Unit{"ops/s", 1e9 / nanos, +1}
			}
		}
	}
	all["ops/m"], all["m/op"] = all["ops/min"], all["min/op"]
	for bytes, names := range map[float64]string{
		1: "B bytes", 1e3: "kB KB", 1e6: "MB", 1e9: "GB", 1 << 10: "KiB", 1 << 20: "MiB", 1 << 30: "GiB",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = Unit{"B", bytes, -1}
			all[name+"/op"] = Unit{"B/op", bytes, -1}
			all[name+"/s"] = Unit{"B/s", bytes, +1}
		}
	}
	return all
}()

// items are what else a benchmark may count its time by: "ns/elem", "rows/s".
var items = map[string]bool{
	"elem": true, "element": true, "item": true, "byte": true, "char": true, "row": true, "record": true, "doc": true,
	"event": true, "message": true, "key": true, "querie": true, "query": true, "txn": true, "iteration": true,
	"frame": true,
}

// UnitOf looks up a unit as written.
func UnitOf(s string) (Unit, bool) {
	u, ok := units[s]
	if !ok && len(s) < 10 && strings.Contains(s, "/") {
		u, ok = units[strings.ToLower(s)]
	}
	if per, item, found := strings.Cut(s, "/"); !ok && found {
		if time := units[per]; time.Base == "ns" && items[strings.TrimSuffix(item, "s")] {
			return Unit{"ns/" + item, time.Factor, -1}, true
		}
		if time := units[item]; time.Base == "ns" && items[strings.TrimSuffix(per, "s")] {
			return Unit{per + "/s", 1e9 / time.Factor, +1}, true
		}
	}
	return u, ok
}

// IsUnit reports whether s is a known unit.
func IsUnit(s string) bool {
	_, ok := UnitOf(s)
	return ok
}

// PerOperation reports whether s is a unit that only benchmarks use, as "ns/op"
// and "ops/s" are and "ms" is not.
func PerOperation(s string) bool {
	return strings.HasSuffix(s, "/op") || strings.HasPrefix(s, "ops/")
}
