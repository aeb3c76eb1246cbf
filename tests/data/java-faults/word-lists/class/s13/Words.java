import java.util.*;

public class Words {
    public static Map<String, Integer> count(List<String> l) {
        List<String> klein = new LinkedList<>();
        for (String s : l) klein.add(s.toLowerCase());
        Map<String, Integer> m = new TreeMap<>();
        for (String s : klein) m.put(s, Collections.frequency(klein, s));
        return m;
    }

    public static List<String> distinct(List<String> l) {
        List<String> erg = new LinkedList<>();
        for (int i = 0; i < l.size(); i++) {
            if (l.lastIndexOf(l.get(i)) == i) erg.add(l.get(i));
        }
        return erg;
    }

    public static void removeShort(List<String> l, int n) {
        List<String> behalten = new LinkedList<>();
        for (String s : l) {
            if (s.length() >= n) behalten.add(s);
        }
        l.retainAll(behalten);
    }

    public static Map<Integer, List<String>> byLength(List<String> l) {
        int max = 0;
        for (String s : l) max = Math.max(max, s.length());
        Map<Integer, List<String>> m = new TreeMap<>();
        for (int laenge = 0; laenge <= max; laenge++) {
            List<String> gruppe = new LinkedList<>();
            for (String s : l) {
                if (s.length() == laenge) gruppe.add(s);
            }
            if (gruppe.size() > 0) m.put(laenge, gruppe);
        }
        return m;
    }
}
