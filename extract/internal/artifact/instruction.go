package artifact

// An Instruction is one line of a listing.
type Instruction struct {
	Address  string   `json:"address,omitempty"` // as written
	Prefix   string   `json:"prefix,omitempty"`  // "lock", "data16"
	Mnemonic string   `json:"mnemonic"`
	Operands string   `json:"operands,omitempty"`
	Percent  *float64 `json:"percent,omitempty"` // share of samples
	Comment  string   `json:"comment,omitempty"` // "*iaload", "{poll}"
	Frames   []Frame  `json:"frames,omitempty"`  // innermost first
	Line     int      `json:"line"`
}

// A Frame is a Java method that an instruction was inlined from.
type Frame struct {
	Method     string `json:"method"`
	BCI        int    `json:"bci"`
	SourceLine int    `json:"source_line,omitempty"`
}

// A Region is a run of instructions from one method, such as a perfasm hot region.
type Region struct {
	Name     string   `json:"name,omitempty"`     // "Hottest Region 1"
	Compiler string   `json:"compiler,omitempty"` // "c1", "c2", "interpreter"
	Method   string   `json:"method,omitempty"`
	Percent  *float64 `json:"percent,omitempty"`
	Start    int      `json:"start"` // Instructions[Start:End]
	End      int      `json:"end"`
}

// A Hotspot is one line of a flat profile.
type Hotspot struct {
	Percent float64 `json:"percent"`
	Symbol  string  `json:"symbol"`
	Module  string  `json:"module,omitempty"` // tier or library: "c2, level 4", "libjvm.so"
	Line    int     `json:"line"`
}
