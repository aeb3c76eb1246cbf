package mazegrader.check;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** The check that needs only a JDK. It runs the Explorer in this JVM, so breakpoints work. */
public final class SelfCheck {
    private final Console console = new Console();
    private Assignment assignment;
    private Plan chosen;

    /** The exit status: 0 if all passed, 1 if not, and 2 for a wrong call. */
    public static int run(String... arguments) {
        SelfCheck check = new SelfCheck();
        try {
            check.assignment = new Assignment();
            check.read(arguments);
            return check.check() ? 0 : 1;
        } catch (OwnPlan.Refusal refusal) {
            check.console.prose(refusal.getMessage(), 0);
        } catch (IOException | UncheckedIOException | InterruptedException failure) {
            check.console.prose(failure.toString(), 0);
        }
        return 2;
    }

    private void read(String[] arguments) throws IOException, OwnPlan.Refusal {
        String maze = null;
        String option = "";
        for (String argument : arguments) {
            for (String word : argument.split("=", argument.startsWith("--") ? 2 : 1)) {
                if (option.isEmpty() && (word.equals("--lang") || word.equals("--maze"))) {
                    option = word;
                    continue;
                }
                if (option.equals("--lang") && assignment.speaks(word)) {
                    assignment.lang = word;
                } else if (option.equals("--lang") || word.startsWith("-") || maze != null) {
                    throw new OwnPlan.Refusal(assignment.text("check.usage"));
                } else {
                    maze = word;
                }
                option = "";
            }
        }
        if (!option.isEmpty()) {
            throw new OwnPlan.Refusal(assignment.text("check.usage"));
        }
        chosen = maze == null ? null : new OwnPlan(assignment, maze).find();
    }

    private boolean check() throws IOException, InterruptedException {
        Report report = new Report(assignment, console);
        String explorer = FreshClasses.findExplorer();
        if (explorer == null) {
            return report.cannotStart("class");
        }
        Prints.takeOverStreams(chosen != null);
        List<Judgement> runs = new ArrayList<>();
        int timeOuts = 0;
        for (Plan plan : chosen == null ? assignment.mazes : List.of(chosen)) {
            Trial trial = new Trial(plan, assignment);
            try {
                if (timeOuts < assignment.number("max_time_outs")) {
                    trial.hold(explorer);
                } else {
                    trial.verdict = "not_run";
                }
            } catch (Entry.Missing missing) {
                return report.cannotStart(missing.getMessage());
            } catch (ClassNotFoundException | LinkageError outOfDate) {
                console.prose(outOfDate.toString(), 0);
                return report.cannotStart("class");
            }
            runs.add(new Judgement(trial, assignment));
            timeOuts += "time_limit".equals(trial.verdict) ? 1 : 0;
            if (report.isStarter(trial)) {
                return report.untouched();
            }
            if (chosen == null) {
                report.row(runs.get(runs.size() - 1));
            }
        }
        return report.conclude(runs, chosen != null);
    }
}
