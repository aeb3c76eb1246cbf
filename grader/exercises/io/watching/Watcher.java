package gradertrace;

/** Goes into the traced copy of a program, beside the tracer. */
public final class Watcher {
    /** Once main is over, the events follow all that it has printed. */
    public static void handOut() {
        if (Tracer.depth == 0) {
            System.out.print("\0" + Tracer.text());
            System.out.flush();
        }
    }
}
