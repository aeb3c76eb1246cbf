package mazegrader.check;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** The course's mazes, symbols, limits, shares and texts, which `grade kit` puts beside it. */
final class Assignment {
    private final Properties values = new Properties();
    final List<Plan> mazes = new ArrayList<>();
    final char wall;
    final char floor;
    String lang;

    Assignment() throws IOException {
        try (InputStream file = Assignment.class.getResourceAsStream("assignment.txt")) {
            values.load(file);
        }
        lang = values.getProperty("lang");
        wall = (char) number("wall");
        floor = (char) number("floor");
        for (int i = 0; values.containsKey("maze." + i); i++) {
            String[] fields = values.getProperty("maze." + i).split(" ", 3);
            Plan plan = Plan.ofCode(fields[2], fields[1]);
            plan.points = Double.parseDouble(fields[0]);
            mazes.add(plan);
        }
    }

    double number(String key) {
        return Double.parseDouble(values.getProperty(key));
    }

    boolean speaks(String language) {
        return values.containsKey(language + ".check.passed");
    }

    /** Names and values of the text's fields alternate. */
    String text(String key, Object... fields) {
        String text = values.getProperty(lang + "." + key);
        for (int i = 0; i < fields.length; i += 2) {
            String value = fields[i + 1] instanceof Double figure
                    ? written(figure) : String.valueOf(fields[i + 1]);
            text = text.replace("{" + fields[i] + "}", value);
        }
        return text;
    }

    private String written(double figure) {
        BigDecimal rounded = BigDecimal.valueOf(figure).setScale(2, RoundingMode.HALF_UP);
        String text = rounded.stripTrailingZeros().toPlainString();
        return lang.equals("de") ? text.replace('.', ',') : text;
    }

    long walksAllowed(Plan plan) {
        return (long) (number("walks_per_path") * plan.pathCount + number("extra_walks"));
    }

    long callsAllowed(Plan plan) {
        return (long) number("calls_between_walks") + 10L * plan.cellCount();
    }

    double secondsAllowed(Plan plan) {
        double more = number("seconds_per_1000_cells") * plan.cellCount() / 1000;
        return Math.min(number("seconds") + more,
                Math.max(number("max_seconds"), number("seconds")));
    }
}
