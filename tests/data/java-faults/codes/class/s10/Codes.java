public class Codes {

    public static String caesar(String s, int n) {
        StringBuilder b = new StringBuilder(s);
        while (n < 0) {
            n = n + 26;
        }
        for (int p = 0; p < b.length(); p++) {
            int ascii = b.charAt(p);
            if (ascii >= 65 && ascii <= 90) {
                ascii = (ascii - 65 + n) % 26 + 65;
            } else if (ascii >= 97 && ascii <= 122) {
                ascii = (ascii - 97 + n) % 26 + 97;
            }
            b.setCharAt(p, (char) ascii);
        }
        return b.toString();
    }

    public static String compress(String s) {
        if (s.isEmpty()) {
            return s;
        }
        int n = 1;
        while (n < s.length() && s.charAt(n) == s.charAt(0)) {
            n++;
        }
        return s.substring(0, 1) + n + compress(s.substring(n));
    }

    public static String expand(String s) {
        StringBuilder b = new StringBuilder();
        char zeichen = ' ';
        int anz = 0;
        for (char c : (s + ".").toCharArray()) {
            if (Character.isDigit(c)) {
                anz = anz * 10 + (int) c;
            } else {
                for (; anz > 0; anz--) {
                    b.append(zeichen);
                }
                zeichen = c;
            }
        }
        return b.toString();
    }
}
