import java.util.*;

public class Words {
    public static Map<String, Integer> count(List<String> liste) {
        HashMap<String, Integer> map = new HashMap<>();
        for (int i = 0; i < liste.size(); i++) {
            String wort = liste.get(i).toLowerCase();
            if (map.containsKey(wort)) {
                int alt = map.get(wort);
                map.put(wort, alt + 1);
            } else {
                map.put(wort, 1);
            }
        }
        return map;
    }

    public static List<String> distinct(List<String> liste) {
        ArrayList<String> neu = new ArrayList<>();
        for (String w : liste) {
            boolean schonDa = false;
            for (String v : neu) {
                if (v.equals(w)) schonDa = true;
            }
            if (!schonDa) neu.add(w);
        }
        return neu;
    }

    public static void removeShort(List<String> liste, int min) {
        for (int i = 0; i < liste.size(); i++) {
            if (liste.get(i).length() < min) {
                liste.remove(i);
            }
        }
    }

    public static Map<Integer, List<String>> byLength(List<String> liste) {
        HashMap<Integer, List<String>> map = new HashMap<>();
        for (String w : liste) {
            if (map.get(w.length()) == null) {
                map.put(w.length(), new ArrayList<String>());
            }
            map.get(w.length()).add(w);
        }
        return map;
    }
}
