package mazegrader.check;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the check prints. The verdict comes last, where an IDE's console shows it. */
final class Report {
    private static final int MAX_FRAMES = 6;

    private final Assignment texts;
    private final Console console;

    Report(Assignment texts, Console console) {
        this.texts = texts;
        this.console = console;
    }

    boolean cannotStart(String missing) {
        String key = missing.equals("class") || missing.equals("constructor") ? missing : "method";
        say("missing_" + key);
        return false;
    }

    boolean isStarter(Trial trial) {
        return trial.error instanceof UnsupportedOperationException && trial.standIn.walks == 0
                && String.valueOf(trial.error.getMessage()).startsWith("TODO")
                && trial.prints.lastLines().isEmpty();
    }

    boolean untouched() {
        say("untouched");
        console.prose(texts.text("check.untouched_java"), 2);
        return false;
    }

    void row(Judgement run) {
        String padding = " ".repeat(Math.max(2, 24 - run.plan.name.length()));
        console.line("  " + run.plan.name + padding + texts.text("report.verdict_" + run.verdict));
    }

    /** Whether every maze passed, with enough points. */
    boolean conclude(List<Judgement> runs, boolean onlyOne) {
        double sum = 0;
        int passed = 0;
        Judgement smallestFailure = null;
        for (Judgement run : runs) {
            sum += run.points;
            passed += run.passed() ? 1 : 0;
            smallestFailure = smallestFailure != null || run.passed() ? smallestFailure : run;
        }
        double score = Math.floor(sum * 100 + 0.5 + 1e-7) / 100;
        boolean enough = score >= texts.number("pass_mark");
        console.gap();
        if (smallestFailure != null) {
            explain(smallestFailure, onlyOne);
        }
        if (onlyOne) {
            Judgement run = runs.get(0);
            String key = !run.passed() ? "failed_one" : enough ? "passed_one" : "unmarked_one";
            String verdict = texts.text("report.verdict_" + run.verdict);
            say(key, "verdict", verdict, "walks", run.walks, "maze", run.plan.name);
        } else {
            tally(passed, runs.size(), score, enough);
        }
        if (smallestFailure == null && score < 100) {
            say("other_points");
        }
        console.gap();
        say(smallestFailure == null && enough ? "full_check_passed" : "full_check");
        return smallestFailure == null && enough;
    }

    private void say(String key, Object... fields) {
        console.prose(texts.text("check." + key, fields), 0);
    }

    private void tally(int passed, int count, double score, boolean enough) {
        String whatElse = texts.text("what_else_counts");
        double passMark = texts.number("pass_mark");
        String withMark = whatElse.isEmpty() ? "passed_in_part" : "undecided";
        String inPart = passMark == 0 ? "not_all" : withMark;
        String key = !enough ? "failed" : passed == count ? "passed" : inPart;
        say(key, "passed", passed, "count", count, "score", score, "pass_mark", passMark);
        if (enough && !key.equals("not_all") && !whatElse.isEmpty()) {
            console.prose(whatElse, 0);
        }
    }

    private void explain(Judgement run, boolean onlyOne) {
        Trial trial = run.trial;
        String verdict = texts.text("report.verdict_" + run.verdict);
        if (!onlyOne) {
            say("smallest", "verdict", verdict, "maze", run.plan.name);
        }
        String fact = trial.verdict == null ? run.verdict : trial.fact;
        int step = run.verdict.equals("rule_broken") ? run.firstExcessWalk : run.walks;
        console.prose(texts.text("check.fact_" + fact, "step", step), onlyOne ? 0 : 2);
        console.gap();
        if (trial.error != null) {
            console.line("    " + trial.error);
        }
        // In this form IDEs make each frame a link.
        Set<String> frames = new HashSet<>();
        for (StackTraceElement frame : trial.stack) {
            String line = "      at " + frame.getClassName() + "." + frame.getMethodName()
                    + "(" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
            if (FreshClasses.isStudents(frame) && frames.size() < MAX_FRAMES && frames.add(line)) {
                console.line(line);
            }
        }
        console.gap();
        new Sketch(run, texts, console).draw();
        List<String> printed = trial.prints.lastLines();
        if (!printed.isEmpty()) {
            say("printed", "maze", run.plan.name);
            printed.forEach(line -> console.line("    " + line));
            console.gap();
        }
        if (!onlyOne) {
            say("only_this_maze");
            String literal = run.plan.name.replace("\\", "\\\\").replace("\"", "\\\"");
            console.line("    Check.main(\"" + literal + "\");");
            console.gap();
        }
    }
}
