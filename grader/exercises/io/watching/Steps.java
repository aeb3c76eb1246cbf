package gradertrace;

/** Goes into a variant of a program, and stops an endless loop without ending the process. */
public final class Steps extends Error {
    private static int left = 20_000;

    public static void take() {
        if (--left < 0) {
            throw new Steps();
        }
    }
}
