public class Codes {
    static String klein = "abcdefghijklmnopqrstuvwxyz";
    static String gross = klein.toUpperCase();

    public static String caesar(String text, int k) {
        k = (k % 26 + 26) % 26;
        String geheim = "";
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (klein.indexOf(c) >= 0) {
                geheim += klein.charAt((klein.indexOf(c) + k) % 26);
            } else if (gross.indexOf(c) >= 0) {
                geheim += gross.charAt((gross.indexOf(c) + k) % 26);
            } else {
                geheim += c;
            }
        }
        return geheim;
    }

    public static String compress(String text) {
        if (text.equals("")) return "";
        String erg = "";
        char letzter = text.charAt(0);
        int zaehler = 0;
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == letzter) {
                zaehler++;
            } else {
                erg = erg + letzter + zaehler;
                letzter = text.charAt(i);
                zaehler = 1;
            }
        }
        return erg + letzter + zaehler;
    }

    public static String expand(String text) {
        String erg = "";
        String zahl = "";
        for (int i = text.length() - 1; i >= 0; i--) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                zahl = c + zahl;
            } else {
                for (int j = 0; j < Integer.parseInt(zahl); j++) {
                    erg = c + erg;
                }
                zahl = "";
            }
        }
        return erg;
    }
}
