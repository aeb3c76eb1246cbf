import java.util.*;

public class Words {
    /** How often each word occurs, in lower case. */
    public static Map<String, Integer> count(List<String> words) {
        Map<String, Integer> counts = new HashMap<>();
        for (String word : words) {
            counts.merge(word.toLowerCase(), 1, Integer::sum);
        }
        return counts;
    }

    /** Each word once, in order of first occurrence. */
    public static List<String> distinct(List<String> words) {
        return new ArrayList<>(new LinkedHashSet<>(words));
    }

    /** Removes from the list all words shorter than minLength. */
    public static void removeShort(List<String> words, int minLength) {
        words.removeIf(word -> word.length() < minLength);
    }

    /** The words of each length, in their order. */
    public static Map<Integer, List<String>> byLength(List<String> words) {
        Map<Integer, List<String>> groups = new TreeMap<>();
        for (String word : words) {
            groups.computeIfAbsent(word.length(), n -> new ArrayList<>()).add(word);
        }
        return groups;
    }
}
