// An invented program. Words::mix is a hot callee, and -Dheavy=true makes Words.checksum costly.
import java.util.*;
import java.util.regex.*;

public class Words {
    static final int ROUNDS = Boolean.getBoolean("heavy") ? 30 : 1;
    static final Pattern WORD = Pattern.compile("[a-z]+");

    static final class Key {
        final String text;
        Key(String text) { this.text = text; }
        @Override public int hashCode() { return fold(text.length(), text.charAt(0)); }
        @Override public boolean equals(Object o) { return o instanceof Key k && k.text.equals(text); }
    }

    static int fold(int a, int b) { return mix(a * 31 + b) ^ a; }
    static int mix(int h) { return rotate(h * 0x9E3779B9) + 7; }
    static int rotate(int h) { return h ^ (h >>> 15); }

    static void count(String line, Map<Key, Integer> counts) {
        for (Matcher m = WORD.matcher(line); m.find(); ) counts.merge(new Key(m.group()), 1, Integer::sum);
    }

    static int checksum(String line) {
        int h = 0;
        for (int r = 0; r < ROUNDS; r++) for (int i = 0; i < 60; i++) h = h * 33 + (h >>> 7) + i;
        return h + line.length();
    }

    public static void main(String[] args) {
        Random random = new Random(3);
        Map<Key, Integer> counts = new HashMap<>();
        long sum = 0;
        for (int i = 0; i < 300_000; i++) {
            StringBuilder line = new StringBuilder();
            for (int w = 0; w < 6; w++) line.append((char) ('a' + random.nextInt(26))).append("ab".repeat(random.nextInt(4))).append(' ');
            count(line.toString(), counts);
            sum += checksum(line + "#" + i);
            if (i % 50_000 == 0) System.out.println("progress: " + i);
        }
        System.err.println(sum + " " + new TreeMap<>(Map.of("n", counts.size())));
    }
}
