import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class Words {
    public static Map<String, Integer> count(List<String> input) {
        Map<String, Integer> result = new HashMap<>();
        for (String s : input) {
            String key = s.toLowerCase();
            result.put(key, result.getOrDefault(key, 0) + 1);
        }
        return result;
    }

    public static List<String> distinct(List<String> input) {
        List<String> result = new ArrayList<>();
        for (String s : input) {
            if (!result.contains(s)) {
                result.add(s);
            }
        }
        return result;
    }

    public static void removeShort(List<String> input, int limit) {
        for (String s : new ArrayList<>(input)) {
            if (s.length() < limit) {
                input.remove(s);
            }
        }
    }

    public static Map<Integer, List<String>> byLength(List<String> input) {
        Map<Integer, List<String>> result = new HashMap<>();
        for (String s : input) {
            List<String> group = result.getOrDefault(s.length(), new ArrayList<>());
            group.add(s);
            result.put(s.length(), group);
        }
        return result;
    }
}
