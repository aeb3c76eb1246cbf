package hand_in;

import java.util.List;
import java.util.stream.Collectors;

/** With the tests beside it, this loads the classes that go into the class archives. */
public class Sample {
    public record Pair(int one, String other) {}

    public static List<String> words(String text) {
        System.out.printf("%s %d %.1f%n", text, 1, 2.0);
        return List.of(text.split("\\s+")).stream().sorted().collect(Collectors.toList());
    }
}
