package jdk

// A product is a word that says whose JDK a version belongs to.
type product struct {
	vendor  string
	oracle  bool // built from Oracle's line of updates
	otherVM bool
	// numbering reads the vendor's own scheme, where it has one.
	numbering func(*cursor, *Version) bool
}

const oracleVendor = "Oracle JDK"

// products are the names that introduce a version in running text.
var products = map[string]product{
	"jdk": {}, "java": {}, "jre": {}, "jvm": {}, "openjdk": {},
	"oraclejdk":    {vendor: oracleVendor, oracle: true},
	"temurin":      {vendor: "Temurin"},
	"adoptium":     {vendor: "Temurin"},
	"adoptopenjdk": {vendor: "AdoptOpenJDK"},
	"corretto":     {vendor: "Corretto", numbering: correttoNumber},
	"zulu":         {vendor: "Zulu", numbering: zuluNumber},
	"liberica":     {vendor: "Liberica"},
	"sapmachine":   {vendor: "SapMachine"},
	"dragonwell":   {vendor: "Dragonwell"},
	"jbr":          {vendor: "JetBrains Runtime"},
	"semeru":       {vendor: "Semeru", otherVM: true},
}

// makers are further words for a vendor, which mean a JDK only where one is expected:
// in the output of java -version, an image's name or SDKMAN's suffixes.
var makers = map[string]product{
	"oracle": products["oraclejdk"], "graal": {vendor: "Oracle GraalVM", oracle: true},
	"tem": products["temurin"], "adpt": products["adoptopenjdk"],
	"amzn": products["corretto"], "amazon": products["corretto"], "amazoncorretto": products["corretto"],
	"azul": products["zulu"], "librca": products["liberica"], "bellsoft": products["liberica"],
	"sapmchn": products["sapmachine"], "albba": products["dragonwell"], "jetbrains": products["jbr"],
	"graalce": {vendor: "GraalVM CE"}, "grl": {vendor: "GraalVM CE"}, "mandrel": {vendor: "Mandrel"},
	"nik": {vendor: "Liberica NIK"}, "kona": {vendor: "Kona"}, "bisheng": {vendor: "BiSheng"},
	"ms": {vendor: "Microsoft OpenJDK"}, "microsoft": {vendor: "Microsoft OpenJDK"},
	"redhat": {vendor: "Red Hat OpenJDK"}, "ubuntu": {vendor: "Ubuntu OpenJDK"}, "debian": {vendor: "Debian OpenJDK"},
	"homebrew": {vendor: "Homebrew OpenJDK"}, "open": {vendor: "OpenJDK"},
	"sem": products["semeru"], "openj": {vendor: "OpenJ9", otherVM: true}, "ibm": {vendor: "IBM Java", otherVM: true},
	"zing": {vendor: "Zing", otherVM: true}, "prime": {vendor: "Zing", otherVM: true},
}

// correttoNumber reads 21.0.1.12.1 and 8.402.08.1, which end in the build and Amazon's revision. Its packages write 21.0.1.12-1.
func correttoNumber(c *cursor, v *Version) bool {
	v.Feature, _ = c.number(2, "")
	if v.Feature < firstPlainFeature || v.Feature >= firstModern && !c.skip(".0") {
		return false
	}
	v.Update, _ = c.number(3, ".")
	v.Build, _ = c.number(3, ".")
	_, ok := c.number(2, ".", "-")
	return ok
}

// zuluNumber reads 21.32+17 and 8.76.0.17, of which only the first number is the JDK's.
func zuluNumber(c *cursor, v *Version) bool {
	v.Feature, _ = c.number(2, "")
	if minor, _ := c.number(2, "."); minor == 0 || v.Feature < firstPlainFeature {
		return false
	}
	for more := true; more; {
		_, more = c.number(3, ".", "+")
	}
	v.Floating = true
	return true
}
