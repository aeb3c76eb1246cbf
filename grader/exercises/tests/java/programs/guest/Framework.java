package mazegrader.junit;

import java.util.List;

/** JUnit 4, or Jupiter. */
interface Framework {
    /** Runs the tests with these keys, or all if there is none. Does nothing with another's class. */
    void run(Class<?> testClass, List<String> keys, Run run) throws Exception;
}
