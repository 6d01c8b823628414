package jdk

import (
	"fmt"
	"strings"
	"testing"
)

// brief gives the release's name in JBS, then the build, marks and vendor.
func brief(v Version) string {
	text := v.Name()
	if v.Build > 0 {
		text += fmt.Sprintf("+%d", v.Build)
	}
	for mark, set := range map[string]bool{" early": v.Early, " floating": v.Floating, " other-vm": v.OtherVM} {
		if set {
			text += mark
		}
	}
	return strings.TrimSpace(text + " " + v.Vendor)
}

const temurin = `Picked up JAVA_TOOL_OPTIONS: -Xmx12g -Dagent.version=11.0.3 -Ddriver=oracle
openjdk version "21.0.1" 2023-10-17 LTS
OpenJDK Runtime Environment Temurin-21.0.1+12 (build 21.0.1+12-LTS)
OpenJDK 64-Bit Server VM Temurin-21.0.1+12 (build 21.0.1+12-LTS, mixed mode, sharing)
`

var spellings = [][2]string{
	{"21", "21"}, {"JDK 21", "21"}, {"Java SE 8", "8"}, {"1.8", "8"}, {"21+35", "21+35"}, {" 21.0.5\r\n", "21.0.5"},
	{"17.0.8.1", "17.0.8.1"}, {"jdk-17.0.9+9", "17.0.9+9"}, {"Java 21.0.5", "21.0.5"}, {`"21.0.5"`, "21.0.5"},
	{"24-ea", "24 early"}, {"24-ea+25-3155", "24+25 early"}, {"22-b02", "22+2 early"}, {"24-internal", "24 early"},
	{"21.0.6-internal+0-adhoc.conda.src", "21.0.6"},
	{"21.0.5-oracle", "21.0.5-oracle Oracle JDK"}, {"21.0.2-oracle", "21.0.2 Oracle JDK"},
	{"21.0.7.0.1-oracle", "21.0.7.0.1-oracle Oracle JDK"}, {"21.0.5+9-LTS-239", "21.0.5-oracle+9 Oracle JDK"},
	{"8u401", "8u401"}, {"8u402", "openjdk8u402"}, {"openjdk8u402", "openjdk8u402 OpenJDK"}, {"1.8.0_402-b06", "openjdk8u402+6"},
	{"8u461-perf", "8u461-perf"},

	{temurin, "21.0.1+12 Temurin"},
	{strings.ReplaceAll(temurin, "\n", "\r\n"), "21.0.1+12 Temurin"},
	{`openjdk version "21" 2023-09-19`, "21 OpenJDK"}, {"openjdk 21 2023-09-19", "21 OpenJDK"},
	{"openjdk 21.0.2 2024-01-16 LTS", "21.0.2 OpenJDK"}, {"javac 17.0.15", "17.0.15"},
	{`java version "21.0.5" 2024-10-15 LTS`, "21.0.5-oracle Oracle JDK"}, {"java 21.0.5 2024-10-15 LTS", "21.0.5-oracle Oracle JDK"},
	{"Java(TM) SE Runtime Environment 18.9 (build 11.0.21+9-LTS-193)", "11.0.21-oracle+9 Oracle JDK"},
	{"Java HotSpot(TM) 64-Bit Server VM (build 25.401-b10, mixed mode)", "8u401+10 Oracle JDK"},
	{"OpenJDK 64-Bit Server VM (Temurin)(build 25.402-b06, mixed mode)", "openjdk8u402+6 Temurin"},
	{"OpenJDK 64-Bit Server VM (build 25.0.1+8-27, mixed mode, sharing)", "25.0.1+8 OpenJDK"},
	{`openjdk version "1.8.0_462"`, "openjdk8u462 OpenJDK"},
	{"OpenJDK Runtime Environment (build 1.8.0_402-8u402-ga-2ubuntu1~22.04-b06)", "openjdk8u402 Ubuntu OpenJDK"},
	{"OpenJDK Runtime Environment Zulu21.32+17-CA (build 21.0.2+13-LTS)", "21.0.2+13 Zulu"},
	{"OpenJDK Runtime Environment (Red_Hat-21.0.2.0.13-1) (build 21.0.2+13-LTS)", "21.0.2+13 Red Hat OpenJDK"},
	{"OpenJDK Runtime Environment Microsoft-8905927 (build 21.0.2+13-LTS)", "21.0.2+13 Microsoft OpenJDK"},
	{"Java(TM) SE Runtime Environment Oracle GraalVM 21.0.5+9.1 (build 21.0.5+9-LTS-jvmci-23.1-b48)", "21.0.5-oracle+9 Oracle JDK"},
	{"IBM Semeru Runtime Open Edition 21.0.2.0 (build 21.0.2+13-LTS)", "21.0.2+13 other-vm IBM Java"},
	{"# VM version: JDK 21.0.2, OpenJDK 64-Bit Server VM, 21.0.2+13-58", "21.0.2+13 OpenJDK"},
	{"\ufeffIMPLEMENTOR=\"Eclipse Adoptium\"\nJAVA_RUNTIME_VERSION=\"17.0.9+9\"\nJAVA_VERSION=\"17.0.9\"\nOS_VERSION=\"11.0.1\"\n", "17.0.9+9 Temurin"},
	{"IMPLEMENTOR=\"Oracle Corporation\"\nJAVA_VERSION=\"21.0.5\"\nMODULES=\"java.base\"", "21.0.5-oracle Oracle JDK"},

	{"Corretto-21.0.1.12.1", "21.0.1+12 Corretto"}, {"Corretto-8.402.08.1", "openjdk8u402+8 Corretto"},
	{"21.0.2+13-Ubuntu-122.04.1", "21.0.2+13 Ubuntu OpenJDK"}, {"21.0.5+11-1ubuntu1~22.04", "21.0.5+11 Ubuntu OpenJDK"},
	{"17.0.15+6-Debian-1deb12u1", "17.0.15+6 Debian OpenJDK"}, {"openjdk21-21.0.2_p13-r0", "21.0.2+13 OpenJDK"},
	{"java-21-openjdk-21.0.5.0.11-2.el9.x86_64", "21.0.5 OpenJDK"},
	{"java-1.8.0-openjdk-1.8.0.402.b06-2.el9", "openjdk8u402+6 OpenJDK"},
	{"zulu21.32.17-ca-jdk21.0.2-linux_x64", "21.0.2 Zulu"},

	{"21.0.2-jdk", "21.0.2"}, {"eclipse-temurin:21.0.2_13-jdk-jammy", "21.0.2+13 Temurin"},
	{"eclipse-temurin:8u402-b06-jre", "openjdk8u402+6 Temurin"}, {"amazoncorretto:21.0.2-al2023", "21.0.2 Corretto"},
	{"azul/zulu-openjdk:21.0.2-21.32", "21.0.2 Zulu"}, {"openjdk:11.0.16-oracle", "11.0.16 OpenJDK"},
	{"container-registry.oracle.com/java/jdk:21.0.5", "21.0.5-oracle Oracle JDK"},
	{"21.0.5-tem", "21.0.5 Temurin"}, {"21-tem", "21 Temurin"}, {"8.0.402-amzn", "openjdk8u402 Corretto"},
	{"21.0.2.fx-zulu", "21.0.2 Zulu"}, {"24.ea.25-open", "24+25 early OpenJDK"}, {"21.0.5-graal", "21.0.5-oracle Oracle GraalVM"},

	{"temurin-21.0.4+7.0.LTS", "21.0.4+7 Temurin"}, {"java-21-amazon-corretto-devel-21.0.4.7-1.x86_64", "21.0.4+7 Corretto"},

	{"tomcat:11.0.2-jdk21-temurin", "21 floating Temurin"}, {"jetty:11.0.20-jre11", "11 floating"}, {"26.0.1.Final-jdk17", "17 floating"},
	{"21-jdk", "21 floating"}, {"eclipse-temurin:21", "21 floating Temurin"}, {"Liberica 17", "17 floating Liberica"},
	{"jdk21u", "21 floating"}, {"21.0.x", "21 floating"}, {"Zulu21.32+17-CA", "21 floating Zulu"},
	{"/usr/lib/jvm/java-21-openjdk-amd64", "21 floating OpenJDK"}, {"maven:3.9.6-eclipse-temurin-21", "21 floating Temurin"},
	{"gradle:8.5-jdk21", "21 floating"}, {"22.3.r17-grl", "17 floating GraalVM CE"},
	{"gcr.io/distroless/java21-debian12", "21 floating Debian OpenJDK"}, {"ubi9/openjdk-21:1.18", "21 floating OpenJDK"},
}

func TestParse(t *testing.T) {
	for _, c := range spellings {
		if v, err := Parse(c[0]); err != nil || brief(v) != c[1] {
			t.Errorf("Parse(%q) = %s, %v; want %s", c[0], brief(v), err, c[1])
		}
	}
}

func TestSpellingReadsBack(t *testing.T) {
	for _, c := range spellings {
		v, _ := Parse(c[0])
		again, err := Parse(v.Spelling())
		if again.Vendor, again.Floating, again.OtherVM = v.Vendor, v.Floating, v.OtherVM; err != nil || again != v {
			t.Errorf("%q is spelled %s, which reads as %+v, %v", c[0], v.Spelling(), again, err)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"": "no JDK version", "tbd": "no JDK version", "17-pool": "no JDK version", "21.5": "no JDK version",
		"clang 15.0.7": "no JDK version", "8317692": "no JDK version", "JDK-8317692": "no JDK version",
		"OpenJDK 64-Bit Server VM": "no JDK version", "eclipse-temurin:latest": "no JDK version",
		"tomcat:11.0.2-jdk":                  "no JDK version",
		temurin + `openjdk version "17.0.9"`: "two JDK versions", "JDK 17 or JDK 21": "two JDK versions",
		"17..21": "two JDK versions", "17.0.9, 21.0.2": "two JDK versions", "JDK 17 to 21": "two JDK versions",
		strings.Repeat("21 ", maxText): "limit",
	} {
		if v, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.40q) = %s, %v; want an error with %q", text, brief(v), err, want)
		}
	}
}

func TestScanNamed(t *testing.T) {
	for text, want := range map[string]string{
		"JDK 17 is": "17", "jdk21.": "21", "Liberica 21:": "21", "Java SE 1.8": "8", `openjdk version "1.8.0_271"`: "8u271",
		"Corretto-21.0.1.12.1": "21.0.1-b12", "Liberica JDK 17.0.9": "17.0.9", "jdk-24+25": "24-b25", "java 8 update 20": "8u20",
		"JDK-8317692": "", "java 64-bit": "", "java 32-bit": "", "Java 2D": "", "javax 17": "", "jdk 5.1.3": "",
	} {
		if v, n := ScanNamed(text); (n > 0) != (want != "") || n > 0 && v.String() != want {
			t.Errorf("ScanNamed(%q) = %s, %d; want %q", text, v, n, want)
		}
	}
}

// What Parse makes of any text, it makes of that version's name too.
func FuzzParse(f *testing.F) {
	for _, c := range spellings {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		v, err := Parse(text)
		if err != nil || v.Feature < firstPlainFeature {
			return
		}
		if again, err := Parse(v.Name()); err != nil || again.CompareRelease(v) != 0 {
			t.Errorf("%q is %s, which reads as %s, %v", text, v.Name(), again.Name(), err)
		}
	})
}
