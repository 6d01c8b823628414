package release

import (
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Version{
		"21":                {Feature: 21},
		" JDK 21.0.5 ":      {Feature: 21, Update: 5},
		"jdk-21.0.2+13-LTS": {Feature: 21, Update: 2, Build: 13},
		"21.0.5-Oracle":     {Feature: 21, Update: 5, Line: "oracle"},
		"21.0.4.0.1-oracle": {Feature: 21, Update: 4, Patch: 1, Line: "oracle"},
		"17.0.8.1":          {Feature: 17, Update: 8, Patch: 1},
		"24-ea+25-3200":     {Feature: 24, Build: 25},
		"24-b05":            {Feature: 24, Build: 5},
		"1.8.0_172":         {Feature: 8, Update: 172},
		"8u401":             {Feature: 8, Update: 401, Line: "oracle"},
		"openjdk8u402":      {Feature: 8, Update: 402},
		"21.0.5-tem":        {Feature: 21, Update: 5},
	} {
		if got, ok := Parse(text); !ok || got != want {
			t.Errorf("Parse(%q) = %+v, %v, want %+v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "tbd", "17-pool", "repo-panama", "hs25", "2.4.1", "21.x", "9900001"} {
		if got, ok := Parse(text); ok {
			t.Errorf("Parse(%q) = %+v", text, got)
		}
	}
}

func TestNewestFirst(t *testing.T) {
	want := []string{"22", "21.0.10", "21.0.2", "21.0.2-oracle", "21", "8u401", "repo-panama"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, NewestFirst); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func records(versions string) []Record {
	var list []Record
	for v := range strings.FieldsSeq(versions) {
		version, build, _ := strings.Cut(v, "/")
		list = append(list, Record{Version: version, Build: build, Source: "JDK-9900001"})
	}
	return list
}

func TestAnswer(t *testing.T) {
	for _, tt := range []struct {
		name string
		h    History
		want map[string]string // the versions that get each verdict
	}{
		{"fixed and backported", History{Origins: records("20/b10"), Fixes: records("23/b07 21.0.5")}, map[string]string{
			Fixed: "23 23-b07 23.0.1 25 25.0.1-oracle 21.0.5 21.0.6", Affected: "20 20-b10 21 21.0.4 22 23-b06",
			NotAffected: "17 17.0.9 19 20-b09", Unknown: "22.0.2 20.0.1 21.0.5-oracle 21.0.6-oracle",
		}},
		{"backported by Oracle alone", History{Origins: records("17"), Fixes: records("24 21.0.5-oracle")}, map[string]string{
			Fixed: "21.0.5-oracle 21.0.7-oracle", Affected: "21.0.4-oracle 21", Unknown: "21.0.5 21.0.9 17.0.12",
		}},
		{"cause backported", History{Origins: records("22 21.0.3"), Seen: records("21 22"), Fixes: records("24 21.0.7")}, map[string]string{
			NotAffected: "21 21.0.2 17.0.9", Affected: "21.0.3 21.0.6 22", Fixed: "21.0.7",
		}},
		{"cause has unread backports", History{Origins: records("22"), UnreadOrigins: []string{"JDK-9900002"}, Fixes: records("24")}, map[string]string{
			NotAffected: "21", Unknown: "21.0.4",
		}},
		{"origin unknown", History{Seen: records("21 17.0.8"), Fixes: records("23 11.0.25")}, map[string]string{
			Affected: "21 22 17.0.8 11.0.24", Unknown: "17 17.0.9 8", Fixed: "11.0.25",
		}},
		{"unresolved", History{Origins: records("20"), Open: &Record{}}, map[string]string{Affected: "21.0.4 25", NotAffected: "17"}},
		{"only a report", History{Good: records("17"), Seen: records("21")}, map[string]string{
			Affected: "21", NotAffected: "17 17.0.9 11", Unknown: "19 21.0.8 25",
		}},
		{"between two updates", History{Good: records("21.0.2"), Seen: records("21.0.3")}, map[string]string{
			Affected: "21.0.3", NotAffected: "21.0.2 21.0.1", Unknown: "21.0.4 22",
		}},
		{"nothing known", History{}, map[string]string{Unknown: "21"}},
	} {
		for want, versions := range tt.want {
			for text := range strings.FieldsSeq(versions) {
				v, _ := Parse(text)
				if a := tt.h.Answer(v); a.Verdict != want || a.Why == "" {
					t.Errorf("%s: %s is %s (%s), want %s", tt.name, text, a.Verdict, a.Why, want)
				}
			}
		}
	}
}

func TestAnswerEarly(t *testing.T) {
	h := History{Origins: records("20/b10"), Fixes: records("23/b07")}
	for feature, want := range map[int]string{19: NotAffected, 20: Unknown, 21: Affected, 23: Unknown, 24: Fixed} {
		if a := h.AnswerEarly(Version{Feature: feature}); a.Verdict != want {
			t.Errorf("%d-ea is %s (%s), want %s", feature, a.Verdict, a.Why, want)
		}
	}
}
