package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// An inventor makes up JVM output, with the sentence that would introduce it.
type inventor struct{ *rand.Rand }

var (
	nouns     = strings.Fields("Segment Buffer Vector String Array Stream Lock Arena Handle Table Queue Cursor Codec Digest Matrix Parser")
	verbs     = strings.Fields("copy fill scan hash sort merge encode decode compare reduce lookup append slice check load store")
	flags     = strings.Fields("-XX:-UseSuperWord -XX:+UseParallelGC -XX:MaxInlineLevel=30 -XX:-TieredCompilation -XX:UseAVX=2 -XX:InlineSmallCode=4000")
	machines  = []string{"Linux x86-64 with G1", "Linux AArch64 with ZGC", "macOS AArch64 with Shenandoah", "Windows x86-64 with Parallel GC"}
	decisions = []string{
		"inline (hot)", "inline (hot)", "force inline by annotation", "accessor", "(intrinsic)",
		"failed to inline: too big", "failed to inline: virtual call", "failed to inline: already compiled into a big method",
	}
	instructions = []string{
		"mov    0x10(%rsi),%r10d", "vmovdqu 0x10(%rdx,%r8,4),%ymm0", "vpaddd %ymm0,%ymm1,%ymm1", "add    $0x8,%r8d",
		"cmp    %r10d,%r8d", "imul   %r9d,%eax", "movslq %r8d,%r11", "test   %eax,(%r11)",
	}
)

func (v inventor) artifact() string {
	var b strings.Builder
	good := 8 + v.IntN(17)
	fmt.Fprintf(&b, "\n%s.%s is slower on JDK %d than on JDK %d, on %s. It may be JDK-%d; %s helps.\n\n",
		v.class(), v.method(), good+1, good, pick(v.Rand, machines), firstIssue+v.IntN(100_000), pick(v.Rand, flags))
	switch v.IntN(8) {
	case 0:
		v.counters(&b)
	case 1:
		v.listing(&b)
	case 2, 3:
		v.tree(&b)
	default:
		v.tables(&b, good)
	}
	return b.String()
}

func (v inventor) class() string  { return pick(v.Rand, nouns) + pick(v.Rand, nouns) }
func (v inventor) method() string { return pick(v.Rand, verbs) + pick(v.Rand, nouns) }

func (v inventor) tables(b *strings.Builder, good int) {
	name, rows, score := v.class()+"Bench."+v.method(), 1+v.IntN(8), 1+100*v.Float64()
	for _, jdk := range []int{good, good + 1} {
		fmt.Fprintf(b, "JDK %d:\n%-40s (size)  Mode  Cnt      Score     Error  Units\n", jdk, "Benchmark")
		for row := range rows {
			s := score * float64(int(1)<<row)
			fmt.Fprintf(b, "%-40s %6d  avgt   30 %10.3f ± %7.3f  ns/op\n", name, 16<<row, s, s*v.Float64()/20)
		}
		b.WriteString("\n")
		score *= 1 + v.Float64()
	}
}

func (v inventor) tree(b *strings.Builder) {
	depth := 0
	for range 4 + v.IntN(30) {
		decision := pick(v.Rand, decisions)
		fmt.Fprintf(b, "%*s@ %d   org.example.%s::%s (%d bytes)   %s\n", 4+2*depth, "", v.IntN(90), v.class(), v.method(), 5+v.IntN(300), decision)
		if strings.HasPrefix(decision, "inline") {
			depth++
		} else {
			depth = v.IntN(depth + 1)
		}
	}
}

func (v inventor) listing(b *strings.Builder) {
	address := 0x7f0000000000 + v.Int64N(1<<36)
	for range 8 + v.IntN(30) {
		fmt.Fprintf(b, "  %5.2f%%    0x%016x:   %s\n", 5*v.Float64(), address, pick(v.Rand, instructions))
		address += 2 + v.Int64N(6)
	}
}

func (v inventor) counters(b *strings.Builder) {
	fmt.Fprintf(b, " Performance counter stats for 'java %s':\n\n", v.class())
	for _, event := range []string{"cycles", "instructions", "branches", "branch-misses"} {
		fmt.Fprintf(b, "%18d      %s\n", v.Int64N(1e10), event)
	}
	fmt.Fprintf(b, "\n%18.9f seconds time elapsed\n", 10*v.Float64())
}
