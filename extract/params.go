package extract

import "github.com/perflore/perflore/extract/internal/table"

// paramSets gives rows with the same params one map. Every benchmark of a run
// has the same few, and a map is twice the size of its row.
type paramSets struct {
	known map[string]map[string]string
	key   []byte
}

func (s *paramSets) of(params []table.Param) map[string]string {
	if len(params) == 0 {
		return nil
	}
	s.key = s.key[:0]
	for _, p := range params {
		s.key = append(append(append(append(s.key, p.Name...), '\n'), p.Value...), '\n')
	}
	set := s.known[string(s.key)]
	if set == nil {
		set = make(map[string]string, len(params))
		for _, p := range params {
			set[p.Name] = p.Value
		}
		if s.known == nil {
			s.known = map[string]map[string]string{}
		}
		s.known[string(s.key)] = set
	}
	return set
}
