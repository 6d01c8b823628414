package spell

import "testing"

func TestSpelling(t *testing.T) {
	short := func(symbol string) string {
		initials, rest := Package(symbol)
		return initials + "|" + rest
	}
	for _, c := range [][2]string{
		{Int(-123456), "-123,456"}, {Count(1, "reply"), "1 reply"}, {Count(1000, "reply"), "1,000 replies"},
		{Number(1234.5), "1,234.5"}, {Number(0.00001234), "1.23e-05"}, {Like(12.68, 12.837), "12.680"},
		{Like(1234.56, 7), "1,235"}, {Like(0.042, 7), "0.042"},
		{Ratio(1.039), "3.9%"}, {Ratio(1.5), "50%"}, {Ratio(3.27), "3.3×"}, {Ratio(4096.8), "4,097×"},
		{Sentence("no fix"), "No fix."}, {Sentence("asType failed."), "asType failed."}, {Sentence("é"), "é."},
		{Clip("Inés Valcourt", 3), "Iné…"}, {Clip("Ada", 3), "Ada"},
		{short("java.lang.invoke.MethodHandle::asType"), "j.l.i.|MethodHandle::asType"},
		{short("Copy.small:gc.alloc.rate"), "|Copy.small:gc.alloc.rate"}, {short("libjvm.so"), "|libjvm.so"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
