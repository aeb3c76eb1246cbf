package mazegrader.check;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Finds the one maze that a student asks for: by its name, its code from a report, or its file. */
final class OwnPlan {
    private static final int MAX_BYTES = 20_000_000;

    /** Its message tells the student what is wrong. */
    @SuppressWarnings("serial")
    static final class Refusal extends Exception {
        Refusal(String text) {
            super(text);
        }
    }

    private final Assignment assignment;
    private final String given;

    OwnPlan(Assignment assignment, String given) {
        this.assignment = assignment;
        this.given = given;
    }

    Plan find() throws IOException, Refusal {
        File file = new File(given);
        String stem = file.getName().replaceFirst("\\.[^.]*$", "");
        Plan own = given.matches(Plan.CODE) ? ofCode(given)
                : file.isFile() ? read(file, stem) : null;
        List<String> names = new ArrayList<>();
        for (Plan plan : assignment.mazes) {
            boolean named = plan.name.equalsIgnoreCase(given) || plan.name.equalsIgnoreCase(stem);
            if (own == null ? named : plan.map().equals(own.map())) {
                plan.points = 100;
                return plan;
            }
            names.add(plan.name);
        }
        if (own == null) {
            throw refusal("no_such_case", "names", String.join(", ", names));
        }
        boolean hasJunction = own.open.stream().anyMatch(own::isJunction);
        boolean hasLoneCell = own.open.stream().anyMatch(cell -> own.exits(cell) == 0);
        if (!own.open.get(own.start) || !hasJunction || hasLoneCell
                || own.pathsFromStart(true).cardinality() != own.pathCount) {
            throw refusal("unfit_maze");
        }
        return own;
    }

    private Plan ofCode(String code) throws Refusal {
        try {
            return Plan.ofCode(code.substring(0, code.indexOf('-')), code);
        } catch (IllegalArgumentException damaged) {
            throw refusal("damaged_code");
        }
    }

    private Plan read(File file, String name) throws IOException, Refusal {
        if (file.length() > MAX_BYTES) {
            throw refusal("unfit_maze");
        }
        // A maze is ASCII. Without all other bytes it reads the same in any encoding.
        String text = new String(Files.readAllBytes(file.toPath()), StandardCharsets.ISO_8859_1)
                .replace('\u00a0', ' ').replaceAll("[^\\p{Print}\\t\\r\\n]", "").strip();
        if (text.matches(Plan.CODE)) {
            return ofCode(text);
        }
        String[] rows = text.split("\\s*[\\r\\n]\\s*");
        int width = rows[0].length();
        BitSet open = new BitSet();
        for (int y = 0; y < rows.length; y++) {
            String shape = y == 0 || y == rows.length - 1 ? "#{3,}" : "#[# ]+#";
            if (rows[y].length() != width || !rows[y].matches(shape)) {
                throw refusal("unfit_row", "row", y + 1);
            }
            for (int x = 0; x < width; x++) {
                open.set(y * width + x, rows[y].charAt(x) == ' ');
            }
        }
        return new Plan(name, width, rows.length, open);
    }

    private Refusal refusal(String key, Object... fields) {
        String shown = given.matches(Plan.CODE) ? given.substring(0, given.indexOf('-')) : given;
        return new Refusal(assignment.text("check." + key, fields).replace("{name}", shown));
    }
}
