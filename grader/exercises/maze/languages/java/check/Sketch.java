package mazegrader.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Draws a failed run as the full check does: the wrong cells of its map, or its walk. */
final class Sketch {
    private static final int MAX_ROWS = 15;
    private static final int MAP_COLUMNS = 15;
    private static final int WALK_COLUMNS = 33;
    private static final String[] AGENTS = {"/\\", "=>", "\\/", "<="};
    private static final String[] MAP_LEGEND = {
        "XX should_be_open", "oo should_be_wall", "-- absent", "++ surplus", ":: foreign",
    };
    private static final String[] WALK_LEGEND = {
        ".  walked", "!! too_often", "?? never_stood_on",
        "/\\ agent", "=> agent", "\\/ agent", "<= agent",
    };

    private interface Cells {
        String at(int x, int y);
    }

    private final Judgement run;
    private final Plan plan;
    private final Assignment texts;
    private final Console console;
    private final List<String> used = new ArrayList<>();
    /** Wall and floor as two maps are drawn: the course's, if the console has them. */
    private final String drawn;
    private int left;
    private int top;
    private int columns;
    private int rows;

    Sketch(Judgement run, Assignment texts, Console console) {
        this.run = run;
        this.plan = run.plan;
        this.texts = texts;
        this.console = console;
        String symbols = "" + texts.wall + texts.floor;
        drawn = Console.canShow(symbols) ? symbols : "# ";
    }

    void draw() {
        if (run.verdict.equals("wrong_map")) {
            maps();
        } else if (!run.passed()) {
            walk(run.verdict.equals("rule_broken") ? run.firstExcessWalk : run.walks);
        }
    }

    private void maps() {
        String[] expected = plan.map(texts.wall, texts.floor).split("\n");
        String[] returned = run.map.split("\n", -1);
        int longest = Arrays.stream(returned).mapToInt(String::length).max().orElse(0);
        int width = Math.max(plan.width, longest);
        int height = Math.max(plan.height, returned.length);
        int count = 0;
        int[] first = null;
        for (int y = 0; y < height; y++) {
            for (int x = 0; at(expected, x, y) != 0 || at(returned, x, y) != 0; x++) {
                if (at(expected, x, y) != at(returned, x, y) && count++ == 0) {
                    first = new int[] {x, y};
                }
            }
        }
        first = first == null ? new int[] {1, 1} : first;
        String cropped = frame(first[0], first[1], width, height, MAP_COLUMNS);
        List<String> one = ruled((x, y) -> judged(at(expected, x, y), at(expected, x, y)));
        List<String> other = ruled((x, y) -> judged(at(expected, x, y), at(returned, x, y)));
        one.add(0, "    " + texts.text("report.map_expected"));
        other.add(0, "    " + texts.text("report.map_returned"));
        int room = one.stream().mapToInt(String::length).max().orElse(0) + 2;
        for (int i = 0; i < one.size(); i++) {
            one.set(i, one.get(i) + " ".repeat(room - one.get(i).length()) + other.get(i));
        }
        String key = count == 1 ? "report.wrong_cell" : "report.wrong_cells";
        String[] legend = Arrays.stream(MAP_LEGEND).map(this::apart).toArray(String[]::new);
        show(texts.text(key, "count", count, "x", first[0], "y", first[1]) + cropped, one, legend);
    }

    private static char at(String[] rows, int x, int y) {
        return y < rows.length && x < rows[y].length() ? (char) Math.max(rows[y].charAt(x), 1) : 0;
    }

    private String judged(char expected, char returned) {
        if (expected == returned) {
            char symbol = expected == 0 ? ' ' : drawn.charAt(expected == texts.wall ? 0 : 1);
            return "" + symbol + symbol;
        }
        if (expected == 0 || returned == 0) {
            return apart(expected == 0 ? "++" : "--");
        }
        return apart(returned == texts.wall ? "XX" : returned == texts.floor ? "oo" : "::");
    }

    /** A wrong cell must not look like a right one. */
    private String apart(String sign) {
        return drawn.indexOf(sign.charAt(0)) < 0 ? sign : sign.charAt(0) + "!" + sign.substring(2);
    }

    private void walk(int step) {
        int[] trail = run.trial.standIn.cells;
        String[] symbols = new String[plan.cellCount()];
        String unvisited = run.verdict.equals("unexplored") ? "??" : "  ";
        for (int cell = 0; cell < symbols.length; cell++) {
            symbols[cell] = plan.open.get(cell) ? unvisited : "##";
        }
        int[] walked = new int[2 * plan.cellCount()];
        for (int at = 0; at <= step; at++) {
            symbols[trail[at]] = ". ";
        }
        for (int at = 0; at < step; at++) {
            int path = Plan.path(trail[at], trail[at + 1]);
            if (++walked[path] > plan.walksAllowed(path)) {
                symbols[trail[at]] = symbols[trail[at + 1]] = "!!";
            }
        }
        // At the first walk too many, the agent would hide one end of the path.
        if (step == 0 || step != run.firstExcessWalk) {
            symbols[trail[step]] = AGENTS[run.trial.standIn.headingAt(step)];
        }
        int column = trail[step] % plan.width;
        int row = trail[step] / plan.width;
        String cropped = frame(column, row, plan.width, plan.height, WALK_COLUMNS);
        String caption = texts.text("report.still", "step", step, "x", column, "y", row);
        show(caption + cropped, ruled((x, y) -> symbols[y * plan.width + x]), WALK_LEGEND);
    }

    /** Chooses the part around a cell that fits the screen, and says so if it is not all. */
    private String frame(int x, int y, int width, int height, int maxColumns) {
        columns = Math.min(width, maxColumns);
        rows = Math.min(height, MAX_ROWS);
        left = Math.max(0, Math.min(x - columns / 2, width - columns));
        top = Math.max(0, Math.min(y - rows / 2, height - rows));
        return columns < width || rows < height ? " " + texts.text("check.cropped") : "";
    }

    private List<String> ruled(Cells cells) {
        int every = left + columns <= 10 ? 1 : left + columns <= 1000 ? 2 : 4;
        int first = left + Math.floorMod(-left, every);
        StringBuilder ruler = new StringBuilder("    " + "  ".repeat(first - left));
        for (int x = first; x < left + columns; x += every) {
            ruler.append(String.format("%-" + 2 * every + "s", x));
        }
        List<String> lines = new ArrayList<>(List.of(ruler.toString().stripTrailing()));
        for (int y = top; y < top + rows; y++) {
            StringBuilder line = new StringBuilder(String.format("%3s ", y));
            for (int x = left; x < left + columns; x++) {
                used.add(cells.at(x, y));
                line.append(cells.at(x, y));
            }
            lines.add(line.toString());
        }
        return lines;
    }

    private void show(String caption, List<String> lines, String[] legend) {
        console.prose(caption, 0);
        console.gap();
        lines.forEach(console::line);
        console.gap();
        for (String entry : legend) {
            String symbol = entry.substring(0, 2);
            if (used.contains(symbol)) {
                String meaning = texts.text("check.legend_" + entry.substring(3));
                console.line("    " + symbol + "  " + meaning);
            }
        }
        console.gap();
    }
}
