package mazegrader.check;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** What the Explorer calls in place of the JDK, so that its dice fall as they do in grading. */
public final class Redirected {
    static final String[] CALLS = {
        "java/lang/Math.random()D", "random",
        "java/lang/System.exit(I)V", "exit",
        "java/util/Collections.shuffle(Ljava/util/List;)V", "shuffle",
    };

    private static Random dice;
    private static Random shuffling;

    static void reseed(long seed) {
        dice = new Random(seed);
        shuffling = new Random(seed);
    }

    public static double random() {
        return dice.nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, shuffling);
    }

    public static Random newRandom() {
        return new Random(Double.doubleToLongBits(random()));
    }

    public static SplittableRandom newSplittableRandom() {
        return new SplittableRandom(Double.doubleToLongBits(random()));
    }

    /** It would end the check, before the verdict. */
    public static void exit(int status) {
        Trial.CURRENT.get().halt("crashed", "exit");
    }
}
