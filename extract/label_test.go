package extract

import "testing"

// The texts are invented.
func TestLabelsAreTheAuthors(t *testing.T) {
	const (
		listing = "  0x00007f0000001000:   sub    $0x18,%rsp\n  0x00007f0000001004:   mov    %rbp,0x10(%rsp)\n"
		times   = "\nreal 0m7.225s\nuser 0m9.100s\n"
		profile = "# Overhead  Command  Shared Object  Symbol\n  27.64%  java  libjvm.so  [.] CardScanner::scan\n"
	)
	for _, c := range []struct{ above, artifact, want string }{
		{"AVX2\n====\n  # {method} {0x00007f00000003d8} 'sum' '(I)I' in 'Cart'\n  # parm0:    rsi = int\n  #     [sp+0x20]  (sp of caller)\n", listing, "AVX2"},
		{"The stub:\nDecoding RuntimeStub - _new_array_Java 0x00007f0000000f00 (136 bytes)\n------\n", listing, "The stub"},
		{"Before:\n[Verified Entry Point]\n  ...\n[Stub Code]\n", listing, "Before"},
		{"With clang:\n(gdb) disassemble\nDump of assembler code for function bump:\n", listing, "With clang"},
		{"cart.o:     file format elf64-x86-64\n\nDisassembly of section .text:\n\n0000000000000000 <_ZN4Cart3sumEv>:\n", listing, ""},
		{"RAX=0x0000000000000000\n\n", listing, ""},
		{"int main() {\n", listing, ""},
		{"}\n", listing, ""},
		{"  40213\n", listing, ""},
		{"21:\n", listing, "21"},
		{"512:\n", listing, "512"},
		{"Patched:\nTest results: passed: 1\nResults written to /tmp/work\n", times, "Patched"},
		{"Idle:\n# Samples: 2K of event 'cycles'\n# Event count (approx.): 4000\n#\n", profile, "Idle"},
	} {
		if got := All(c.above + c.artifact).Artifacts; len(got) != 1 || got[0].Label != c.want {
			t.Errorf("under %q: got %+v, want one artifact labelled %q", c.above, got, c.want)
		}
	}
}
