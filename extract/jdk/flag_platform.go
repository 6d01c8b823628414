package jdk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk/internal/flagtable"
)

// The table is of OpenJDK on Linux x86-64. This file has what differs elsewhere, from HotSpot's sources.

// otherCPUs lists the common flags that only other ports declare.
var otherCPUs = map[string]string{
	"aarch64": `UseSVE UseLSE UseNeon UseCRC32 UseCryptoPmullForCRC32 UseSIMDForMemoryOps UseSIMDForArrayEquals
		UseSimpleArrayEquals UseSIMDForBigIntegerShiftIntrinsics UseSIMDForSHA3Intrinsic AvoidUnalignedAccesses
		UseBlockZeroing BlockZeroingLowLimit SoftwarePrefetchHintDistance OnSpinWaitInst OnSpinWaitInstCount
		UseBranchProtection UseBarriersForVolatile NearCpool`,
	"riscv64": `UseRVV UseRVC UseRVA20U64 UseRVA22U64 UseRVA23U64 UseZba UseZbb UseZbs UseZfh UseZacas UseZicboz
		UseConservativeFence AvoidUnalignedAccesses UseBlockZeroing BlockZeroingLowLimit NearCpool`,
	"ppc64": `PowerArchitecturePPC64 SuperwordUseVSX UseSIGTRAP ReoptimizeCallSequences`,
}

var linuxOnly = strings.Fields(`UseContainerSupport UseContainerCpuShares PreferContainerQuotaForCPUCount
	PrintContainerInfo UseTransparentHugePages UseHugeTLBFS UseSHM THPStackMitigation UseMadvPopulateWrite
	AdjustStackSizeForTLS DumpPerfMapAtExit DumpPrivateMappingsInCore DumpSharedMappingsInCore PrintMemoryMapAtExit
	LoadExecStackDllInVMThread UseLinuxPosixThreadCPUClocks UseOprofile UseCpuAllocPath UseCGroupMemoryLimitForHeap`)

// commercial flags are those that Oracle's JDK 8 locks in its own way.
var commercial = strings.Fields(`UnlockCommercialFeatures FlightRecorder StartFlightRecording FlightRecorderOptions`)

// forks are vendors that add features of later JDKs to earlier ones.
var forks = []string{"Dragonwell", "Kona", "BiSheng", "JetBrains Runtime", "SapMachine"}

// Shenandoah came with JDK 12. Some vendors added it to 8 and 11, and Oracle leaves it out of all.
const lastWithoutShenandoah = 11

func (t Target) onX86() bool { return strings.HasPrefix(t.Arch, "x86") }

func (t Target) byOracle() bool { return t.Line != OpenJDK || strings.HasPrefix(t.Vendor, "Oracle") }

// mayBackport reports whether the target can have a flag that the probed JDK lacks and a later one has.
func (t Target) mayBackport(column int) bool {
	p := probed()[column]
	later := p.Feature == t.Feature && t.Update > p.Update && column == slices.Max(columnsOf(p.Feature))
	return later || slices.Contains(forks, t.Vendor)
}

// checkBuild judges an option for which the table does not speak of the target's build.
func (l launch) checkBuild(s setting) (f finding, ok bool) {
	shenandoah := s.hotSpot && strings.Contains(s.name, "Shenandoah") && s.text != "-XX:-UseShenandoahGC"
	switch cpus := cpusWith(s.name); {
	case s.history == nil && strings.HasPrefix(s.text, "-D"):
	case l.OtherVM:
		return found(FlagUnchecked, "%s is not HotSpot", cmp.Or(l.Vendor, "that JVM")), true
	case l.Line == PerformancePack:
		return found(FlagUnchecked, "the Enterprise Performance Pack has a HotSpot of its own"), true
	case shenandoah && l.byOracle():
		return found(FlagUnavailable, "Oracle's builds have no Shenandoah"), true
	case shenandoah && l.Feature <= lastWithoutShenandoah:
		return found(FlagUnchecked, "only some vendors build that release with Shenandoah"), true
	case s.name == commercial[0] && (l.Feature < firstModern || l.byOracle()),
		slices.Contains(commercial, s.name) && l.Feature <= 10 && l.byOracle():
		return found(FlagUnchecked, "vendors differ over Oracle's commercial features"), true
	case (strings.Contains(s.name, "JVMCI") || s.name == "UseGraalJIT") && strings.Contains(l.Vendor, "Graal"):
		return found(FlagUnchecked, "GraalVM has its own settings for JVMCI"), true
	case s.history == nil && cpus != nil && l.onX86():
		return found(FlagUnavailable, "it is a flag of %s", strings.Join(cpus, " and ")), true
	case s.history == nil && cpus != nil:
		return found(FlagUnchecked, "it is a flag of %s, and only x86 was probed", strings.Join(cpus, " and ")), true
	}
	return f, false
}

func cpusWith(name string) []string {
	var cpus []string
	for cpu, names := range otherCPUs {
		if strings.Contains(names, name) && slices.Contains(strings.Fields(names), name) {
			cpus = append(cpus, cpu)
		}
	}
	slices.Sort(cpus)
	return cpus
}

// notePlatform qualifies a finding for a flag that not every build has.
func (l launch) notePlatform(s setting, p probes, f finding) finding {
	e := s.history[p.columns[len(p.columns)-1]]
	if e.State != flagtable.Live || f.status.Starts() != Yes {
		return f
	}
	switch onLinux := slices.Contains(linuxOnly, s.name); {
	case e.X86 && l.Arch == "":
		return f.also("it is a flag of x86, and not checked for other CPUs")
	case e.X86 && !l.onX86():
		return l.excuseDoubt(found(FlagUnchecked, "it is a flag of x86, and %s was not probed", l.Arch))
	case onLinux && l.OS == "":
		return f.also("only Linux has it")
	case onLinux && l.OS != "linux":
		return l.excuseDoubt(found(FlagUnchecked, "it is a flag of Linux, and %s was not probed", l.OS))
	case s.text == "-XX:+UseShenandoahGC" && (l.Vendor == "" || l.Vendor == "OpenJDK"):
		return f.also("Oracle's builds have no Shenandoah")
	}
	return f
}

// excuseDoubt settles a doubt over whether the target knows a flag, which does not matter to a lenient JVM.
func (l launch) excuseDoubt(f finding) finding {
	if l.lenient {
		f.status = FlagAccepted
		return f.also("-XX:+IgnoreUnrecognizedVMOptions drops it if it is unknown")
	}
	return f
}
