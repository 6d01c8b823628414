package jdk

import (
	"slices"
	"strings"
	"testing"
)

func TestContains(t *testing.T) {
	for _, c := range []struct {
		jdk, pushed string
		want        Certainty
	}{
		{"22", "21 b10", Yes}, {"21.0.5", "21 b30", Yes}, {"20.0.2", "21 b01", No}, {"22", "21.0.1 b01", No},
		{"21.0.5-oracle", "21.0.2 b05", Yes}, {"21.0.5-oracle", "21.0.3 b01", No}, {"21.0.5", "21.0.3-oracle b01", No},
		{"21.0.8-oracle", "21.0.7.0.1-oracle b01", No}, {"21.0.7.0.2-oracle", "21.0.7.0.1-oracle b01", Yes},
		{"21.0.7.0.1-oracle", "21.0.7-oracle b01", Yes}, {"21.0.8.0.1-oracle", "21.0.7.0.1-oracle b01", Maybe},
		{"8u411", "8u401 b03", Yes}, {"8u411", "8u401 b32", No}, {"1.8.0_401-b33", "8u401 b32", Yes},
		{"8u462", "8u461 b01", No}, {"8u402", "openjdk8u342 b01", Yes}, {"8u402", "8u192 b01", Yes},
		{"22-b02", "22 b04", No}, {"22-b04", "22 b04", Yes}, {"22-ea", "22 b04", Maybe}, {"22-b04", "22", Maybe},
		{"22-b02", "21 b29", Maybe}, {"22-b02", "21 b20", Yes}, {"22+36", "21 b29", Yes},
		{"21.0.2+1", "21.0.1 b12", Yes}, {"21.0.2+13", "21.0.2 b13", Yes}, {"21.0.2+13", "21.0.2", Yes},
	} {
		v, err := Parse(c.jdk)
		name, build, _ := strings.Cut(c.pushed, " ")
		o, ok := ParseRelease(name, build)
		if got := v.Contains(o); err != nil || !ok || got != c.want {
			t.Errorf("%s contains %s = %v (%v, %v), want %v", c.jdk, c.pushed, got, err, ok, c.want)
		}
	}
}

func TestPlaceholdersAreNoReleases(t *testing.T) {
	for _, name := range []string{"", "tbd", "na", "17-pool", "17-pool-oracle", "repo-lilliput-17", "openjdk8u", "hs25", "jfx21", "3.4.6"} {
		if v, ok := ParseRelease(name, ""); ok {
			t.Errorf("%q reads as %s", name, v)
		}
	}
}

func TestNewestFirst(t *testing.T) {
	want := []string{"24", "21.0.10", "21.0.2", "21", "11.0.21-oracle", "openjdk8u402", "8u401", "tbd"}
	if got := slices.SortedFunc(slices.Values(slices.Sorted(slices.Values(want))), NewestFirst); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestDue(t *testing.T) {
	for name, want := range map[string]string{
		"21": "2023-09", "21.0.1": "2023-10", "21.0.8": "2025-07", "17.0.9": "2023-10", "11.0.22": "2024-01", "22.0.2": "2024-07",
		"8u401": "2024-01", "openjdk8u462": "2025-07", "8u20": "0001-01",
	} {
		if v, _ := ParseRelease(name, ""); v.Due().Format("2006-01") != want {
			t.Errorf("%s is due %s, want %s", name, v.Due(), want)
		}
	}
}
