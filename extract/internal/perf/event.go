package perf

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/lex"
)

// perfEventStems open the names of perf's own events, and then
// of those that Intel's, AMD's and Arm's processors add.
var perfEventStems = strings.Fields(`task-clock cpu-clock context-switches cpu-migrations page-faults
	minor-faults major-faults stalled-cycles branch- cache-misses cache-references l1- llc- dtlb- itlb-
	node-load node-store cpu-cycles ref-cycles bus-cycles alignment-faults duration_time topdown- cpu/ cpu_core/
	cpu_atom/ armv8_pmuv3 idq. idq_uops dsb2mite_ lsd.uops uops_ inst_retired inst_spec br_inst_ br_misp_
	br_mis_pred br_retired baclears. cpu_clk_ cycle_activity. exe_activity. resource_stalls. machine_clears.
	int_misc. ld_blocks fp_arith_ frontend_retired. icache_ icache. offcore_ mem_load_ mem_inst_ mem_uops_
	mem_access l1d. l1d_ l1i_ l2_rqsts l2_lines l2d_ l3d_ ll_cache dtlb_ itlb_ stall_frontend stall_backend
	cpu_cycles ex_ret_ ls_dispatch ls_dc_ de_dis_ ic_fetch op_cache_`)

func isPerfEvent(event string) bool {
	name, _, _ := strings.Cut(event, ":")
	if name == "cycles" || name == "instructions" || name == "branches" || name == timeElapsed {
		return true
	}
	return lex.HasAnyPrefix(strings.ToLower(name), perfEventStems...)
}
