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
            if (own == null ? named : plan.map('#', ' ').equals(own.map('#', ' '))) {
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
        String text = inPlainSymbols(decoded(Files.readAllBytes(file.toPath())))
                .replaceAll("[^\\p{Print}\\t\\r\\n]", "").strip();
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

    private static String decoded(byte[] bytes) {
        boolean isUtf16 = bytes.length > 1 && bytes[0] + bytes[1] == -3;  // Its byte order mark.
        String text = new String(bytes, isUtf16 ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
        text = text.contains("\ufffd") ? new String(bytes, StandardCharsets.ISO_8859_1) : text;
        return text.replace('\u00a0', ' ').replace("\ufeff", "");
    }

    /** A file may have the course's symbols, or # and space. Its top border tells. */
    private String inPlainSymbols(String text) {
        String top = text.lines().filter(line -> line.length() > 2).findFirst().orElse("");
        String border = assignment.wall == ' ' ? top : top.strip();
        char[] cells = text.toCharArray();
        if (border.chars().allMatch(each -> each == assignment.wall)) {
            for (int i = 0; i < cells.length; i++) {
                cells[i] = cells[i] == assignment.wall ? '#'
                        : cells[i] == assignment.floor ? ' ' : cells[i];
            }
        }
        return new String(cells);
    }

    private Refusal refusal(String key, Object... fields) {
        String shown = given.matches(Plan.CODE) ? given.substring(0, given.indexOf('-')) : given;
        return new Refusal(assignment.text("check." + key, fields).replace("{name}", shown));
    }
}
