package mazegrader.check;

import java.util.BitSet;

/** What the rules say about a trial. */
final class Judgement {
    final Trial trial;
    final Plan plan;
    final int walks;
    final String verdict;
    /** The returned text, with what grading forgives taken out. */
    final String map;
    /** The number, from 1, of the first walk that used a path too often. 0 if none did. */
    final int firstExcessWalk;
    final double points;

    Judgement(Trial trial, Assignment assignment) {
        this.trial = trial;
        plan = trial.plan;
        walks = trial.standIn.walks;
        map = trial.verdict == null ? forgiven(trial.returned) : "";
        firstExcessWalk = firstExcessWalk(trial.standIn.cells);
        if (trial.verdict != null || !isExplored(trial.standIn.cells)) {
            verdict = trial.verdict != null ? trial.verdict : "unexplored";
            points = 0;
            return;
        }
        boolean mapCorrect = map.equals(plan.map(assignment.wall, assignment.floor));
        verdict = !mapCorrect ? "wrong_map" : firstExcessWalk > 0 ? "rule_broken" : "passed";
        boolean marked = assignment.number("marks") > 0
                && Marking.followsTheSheet(plan, trial.standIn);
        points = plan.points / 100 * ((mapCorrect ? assignment.number("map") : 0)
                + (firstExcessWalk == 0 ? assignment.number("rule") : 0)
                + (marked ? assignment.number("marks") : 0));
    }

    boolean passed() {
        return verdict.equals("passed");
    }

    private static String forgiven(String returned) {
        String text = returned.replace("\r\n", "\n");
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == '\n') {
            end--;
        }
        return text.substring(0, end);
    }

    private boolean isExplored(int[] cells) {
        BitSet unseen = (BitSet) plan.open.clone();
        for (int step = 0; step <= walks; step++) {
            unseen.clear(cells[step]);
            for (int heading = 0; heading < 4; heading++) {
                unseen.clear(plan.neighbour(cells[step], heading));
            }
        }
        return unseen.isEmpty();
    }

    private int firstExcessWalk(int[] cells) {
        int[] walked = new int[2 * plan.cellCount()];
        for (int step = 1; step <= walks; step++) {
            int path = Plan.path(cells[step - 1], cells[step]);
            if (++walked[path] > plan.walksAllowed(path)) {
                return step;
            }
        }
        return 0;
    }
}
