package mazegrader.check;

import java.util.BitSet;

/** Holds a finished walk against the sheet, where that earns points. It makes no walk itself. */
final class Marking {
    private static final int STOP = 3 << 4;

    static boolean followsTheSheet(Plan plan, StandIn walk) {
        int[] due = new int[plan.cellCount()];
        BitSet hasSurplus = new BitSet();
        for (int step = 0; step <= walk.walks; step++) {
            int cell = walk.cells[step];
            int exits = plan.exits(cell);
            int entrance = walk.headingAt(step) ^ 2;
            int taken = step < walk.walks ? walk.headingAt(step + 1) : -1;
            int ruling = ruling(exits, entrance, due[cell]);
            boolean deviates = taken < 0 ? ruling != STOP : (ruling >> taken & 1) == 0;
            boolean misled = ruling(exits, entrance, walk.found[step]) != ruling;
            if ((deviates || misled) && onlyTheEndingDiffers(plan, walk, step)) {
                return true;
            }
            if (deviates || misled && hasSurplus.get(cell)) {
                return false;
            }
            if (plan.isJunction(cell) && taken >= 0) {
                due[cell] = withMark(withMark(due[cell], entrance), taken);
                for (int side = 0; side < 4; side++) {
                    int lacking = count(due[cell], side) - count(walk.left[step], side);
                    if ((exits >> side & 1) == 0) {
                        continue;
                    }
                    if (lacking > 0) {
                        return false;
                    }
                    hasSurplus.set(cell, hasSurplus.get(cell) || lacking < 0);
                }
            }
        }
        return true;
    }

    /** The number of the rule that applies, and below it a bit for each exit that it allows. */
    private static int ruling(int exits, int entrance, int marks) {
        int onward = exits & ~(1 << entrance);
        int[] byCount = new int[3];
        for (int side = 0; side < 4; side++) {
            byCount[count(withMark(marks, entrance), side)] |= exits & 1 << side;
        }
        if (Integer.bitCount(exits) < 3) {
            return onward != 0 ? onward : 1 << entrance;
        }
        if (count(marks, entrance) == 0) {
            return byCount[0] == onward ? 1 << 4 | onward : 2 << 4 | 1 << entrance;
        }
        return byCount[2] == exits ? STOP : 4 << 4 | (byCount[0] != 0 ? byCount[0] : byCount[1]);
    }

    /** The sheet neither asks for the walk home nor forbids it. The marks there are one short. */
    private static boolean onlyTheEndingDiffers(Plan plan, StandIn walk, int step) {
        if (walk.walks > step + plan.startCorridor.cardinality() || step < plan.pathCount) {
            return false;
        }
        int[] walked = new int[2 * plan.cellCount()];
        int done = 0;
        for (int at = 0; at < walk.walks; at++) {
            int path = Plan.path(walk.cells[at], walk.cells[at + 1]);
            if (at >= step && !plan.startCorridor.get(path)) {
                return false;
            }
            done += at < step && ++walked[path] == (plan.startCorridor.get(path) ? 1 : 2) ? 1 : 0;
        }
        return done == plan.pathCount;
    }

    private static int count(int marks, int side) {
        return marks >> 2 * side & 3;
    }

    private static int withMark(int marks, int side) {
        return count(marks, side) < 2 ? marks + (1 << 2 * side) : marks;
    }
}
