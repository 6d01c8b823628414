package extract

import "testing"

// Each kind must describe itself in full, since every front end relies on that.
func TestEveryKindHasATable(t *testing.T) {
	samples := map[Kind]Artifact{}
	for folder := range compiledParsers {
		for _, text := range compiledSamples(t, folder) {
			for _, a := range All(text).Artifacts {
				samples[a.Kind] = a
			}
		}
	}
	for _, a := range All("Pad.fill avgt 5 1.5 ± 0.1 ns/op\n\nreal 0m7.225s\nuser 0m9.100s\n").Artifacts {
		samples[a.Kind] = a
	}
	for _, kind := range Kinds() {
		a := samples[kind]
		columns, rows := a.Table()
		if a.Len() == 0 || len(rows) != a.Len() || len(rows[0]) != len(columns) || kind.Title() == "" || kind.Item() == "" {
			t.Errorf("%s: %d items make %v under %v", kind, a.Len(), rows, columns)
		}
		if head := a.Head(0); head.Len() != 0 || head.Fingerprint() == a.Fingerprint() {
			t.Errorf("%s: Head(0) keeps %d items", kind, head.Len())
		}
	}
}

// Users keep fingerprints as the ids of stored artifacts.
func TestFingerprintsAreStable(t *testing.T) {
	for text, want := range map[string]string{
		"Pad.fill avgt 5 1.5 ± 0.1 ns/op":             "eda9142e927efe7d",
		"@ 9 Cart::total (95 bytes) too big":          "f538a24d25293d96",
		"1.20%  0x00007f0000001000:   sub $0x18,%rsp": "2355e6c9e4c19aae",
	} {
		if got := All(text).Artifacts[0].Fingerprint(); got != want {
			t.Errorf("%q has the fingerprint %s, want %s", text, got, want)
		}
	}
}
