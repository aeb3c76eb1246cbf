import java.util.*;
import java.util.stream.*;

/** Uses what hand-ins commonly use, so that those classes go into the class archives. */
public class Training {
    enum Side { NORTH, SOUTH }

    record Point(int x, int y) {}

    public static String use(int number) {
        Map<Point, Side> sides = new HashMap<>();
        sides.computeIfAbsent(new Point(number, number), point -> Side.NORTH);
        List<Side> list = new ArrayList<>(EnumSet.allOf(Side.class));
        list.sort(Comparator.comparingInt(Side::ordinal));
        Collections.shuffle(list);
        if (list.stream().filter(side -> side != null).toList().stream().anyMatch(list::contains)) {
            list.add(list.stream().min(Comparator.naturalOrder()).orElseThrow());
        }
        Deque<Side> stack = new ArrayDeque<>(new LinkedList<>(new HashSet<>(list)));
        char[] row = new char[new Random(1).nextInt(3) + 1];
        Arrays.fill(row, '#');
        StringJoiner rows = new StringJoiner("\n");
        for (Side side : new Stack<Side>()) {
            switch (side) {
                case NORTH -> rows.add(new String(row));
                default -> rows.add("" + Math.random());
            }
        }
        try {
            Side.valueOf("EAST");
        } catch (IllegalArgumentException unknown) {
            System.out.printf("%s %d%n", sides, IntStream.range(0, 2).filter(i -> i > 0).count());
        }
        return Arrays.stream(stack.toArray()).map(String::valueOf).collect(Collectors.joining());
    }
}
