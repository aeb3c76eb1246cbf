public class Codes {
    /** Shifts A-Z and a-z by any key and leaves all else alone. */
    public static String caesar(String text, int key) {
        StringBuilder result = new StringBuilder();
        for (char c : text.toCharArray()) {
            if (c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z') {
                char base = c >= 'a' ? 'a' : 'A';
                c = (char) (base + Math.floorMod(c - base + key, 26));
            }
            result.append(c);
        }
        return result.toString();
    }

    /** Run-length encoding of letters: aaab becomes a3b1. */
    public static String compress(String text) {
        StringBuilder result = new StringBuilder();
        int start = 0;
        for (int end = 1; end <= text.length(); end++) {
            if (end == text.length() || text.charAt(end) != text.charAt(start)) {
                result.append(text.charAt(start)).append(end - start);
                start = end;
            }
        }
        return result.toString();
    }

    /** The inverse of compress. */
    public static String expand(String code) {
        StringBuilder result = new StringBuilder();
        int i = 0;
        while (i < code.length()) {
            String letter = String.valueOf(code.charAt(i++));
            int count = 0;
            while (i < code.length() && Character.isDigit(code.charAt(i))) {
                count = 10 * count + code.charAt(i++) - '0';
            }
            result.append(letter.repeat(count));
        }
        return result.toString();
    }
}
