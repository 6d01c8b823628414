package classify

// A Platform lists the CPUs, operating systems and collectors to which a
// problem is confined, in the facets' spellings. An empty list confines nothing.
type Platform struct {
	Arch []string `json:"arch,omitempty"`
	OS   []string `json:"os,omitempty"`
	GC   []string `json:"gc,omitempty"`
}
