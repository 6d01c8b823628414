package index_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/perflore/perflore/ingest/ingesttest"
)

func TestDefaultSearchBringsReportsAndOnlyTheJDKsReachUpgrade(t *testing.T) {
	reports := []struct {
		ofJDK       bool
		title, body string
	}{
		{false, "Performance regression in 4.2.0",
			"After upgrading from 4.1.9 to 4.2.0 our parser is 3x slower.\n\nJDK version: 17.0.9\nOS: Linux"},
		{false, "Slower since 2.3 on JDK 21",
			"Encoding is 40% slower in tide 2.3 than in 2.2. Both on JDK 21."},
		{false, "Regression: startup 2x slower after upgrade to Spring Boot 3.2 (Java 17)",
			"We upgraded Spring Boot from 3.1.5 to 3.2.0 and startup is 2x slower. Running on Java 17."},
		{false, "Performance regression since commit abc1234",
			"Since #123 the benchmark is 30% slower.\n```\nopenjdk version \"21.0.2\" 2024-01-16\n```"},
		{false, "Throughput dropped after upgrading to version 21",
			"We upgraded Keycloak from 20 to 21 and throughput dropped by 30%. JDK: Temurin 17."},
		{false, "v5.1 is slower than v5.0 with JDK 17",
			"With JDK 17, version 5.1.0 is 25% slower than 5.0.3."},
		{false, "Performance regression in 9.8",
			"Queries are 2x slower in 9.8 compared to 9.7. The slowdown shows on JDK 17 and on JDK 21."},
		{false, "Performance regression after upgrade from 20.0.1 to 21.0.2",
			"We upgraded TideSearch from 20.0.1 to 21.0.2 and indexing is 2x slower. Java version: 17 in both cases."},
		{false, "Login slowdown since version 21",
			"Gatehouse 20 was fast, Gatehouse 21 is 3x slower. Caused by #99. Running JDK 17."},
		{false, "Performance regression in ORM 6.2 on Java 21",
			"ORM 6.1 on Java 21: 10 ms. ORM 6.2 on Java 21: 30 ms. The regression is in our dirty checking."},
		{false, "Performance regression since we moved to Java 21 records in v5",
			"v5 is slower than v4, on the same JDK. Our own copy in Buffer.read is the cause."},
		{true, "Slower on JDK 21",
			"After upgrading from JDK 17 to JDK 21 our parser is 3x slower. Library version 4.2.0."},
		{true, "Performance regression with Java 21",
			"Same jar, 40% slower on Java 21 than on Java 17."},
		{true, "High CPU after upgrading to Corretto 17.0.9",
			"CPU usage doubled after upgrading to Corretto 17.0.9. Rolling back helps."},
		{true, "Performance regression after JDK upgrade",
			"Latency went up 30% since we moved to JDK 23."},
		{true, "Startup is slower in 21.0.3",
			"Startup is 20% slower in Temurin 21.0.3 compared to 21.0.2."},
	}
	hub := ingesttest.NewGitHub(t)
	for i, r := range reports {
		body := r.body + "\n\nLabel: JDK, slowdown" // as a form adds it, so that the search finds each
		hub.Items = append(hub.Items, ingesttest.Item{Repo: "example/tide", Kind: ingesttest.Issue, Number: i + 1, Title: r.title, Body: body, Updated: march})
	}
	search := regexp.MustCompile(`(?m)^search = .*\n`).FindString(defaultConfig(t))
	s := newSynced(t, fmt.Sprintf("[[github]]\n%sapi = %q\n", search, hub.URL))
	s.sync()
	reported := map[string]bool{}
	for place := range s.groups() {
		reported[place[0]] = true
	}
	for i, r := range reports {
		if id := fmt.Sprint("example/tide#", i+1); s.thread(id).Title != r.title || reported[id] != r.ofJDK {
			t.Errorf("%q: in an upgrade report: %t", r.title, reported[id])
		}
	}
}
