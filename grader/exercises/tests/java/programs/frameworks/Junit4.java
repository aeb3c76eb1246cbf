package mazegrader.junit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import junit.framework.TestCase;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.Parameterized;
import org.junit.runners.Suite;

/** Runs JUnit 4 and 3. Keys look like Jupiter's, and count a method's parameters by number. */
final class Junit4 implements Framework {
    @Override
    public void run(Class<?> testClass, List<String> keys, Run run) {
        if (!isOwn(testClass)) {
            return;
        }
        Notifier notifier = new Notifier("[engine:junit4]/[class:" + testClass.getName() + "]", run);
        run.entered(notifier.classKey);
        Runner runner = Request.aClass(testClass).getRunner();
        notifier.name(runner.getDescription(), new HashMap<>());
        try {
            // The only "test" of a class that cannot be set up must stay, to say why.
            if (!keys.isEmpty() && !notifier.keys.isEmpty()) {
                chosen(keys, notifier.keys).apply(runner);
            }
            runner.run(notifier);
            notifier.settle();
        } catch (NoTestsRemainException noneIsHere) {
            // They are Jupiter's, or do not fit the hand-in.
        }
    }

    /** A suite only lists classes, which are run by themselves. */
    private static boolean isOwn(Class<?> type) {
        RunWith runWith = type.getAnnotation(RunWith.class);
        if (Modifier.isAbstract(type.getModifiers())) {
            return false;
        }
        if (runWith != null) {
            return !Suite.class.isAssignableFrom(runWith.value())
                    || Parameterized.class.isAssignableFrom(runWith.value());
        }
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            for (Method method : each.getDeclaredMethods()) {
                if (method.isAnnotationPresent(Test.class)) {
                    return true;
                }
            }
        }
        return TestCase.class.isAssignableFrom(type);
    }

    private static Filter chosen(List<String> wanted, Map<Description, String> keys) {
        return new Filter() {
            @Override
            public boolean shouldRun(Description node) {
                return wanted.contains(keys.getOrDefault(node, ""))
                        || node.getChildren().stream().anyMatch(this::shouldRun);
            }

            @Override
            public String describe() {
                return "chosen tests";
            }
        };
    }

    private static final class Notifier extends RunNotifier {
        final String classKey;
        final Map<Description, String> keys = new HashMap<>();
        private final Run run;
        private Description open;
        private String status;
        private Throwable error;

        Notifier(String classKey, Run run) {
            this.classKey = classKey;
            this.run = run;
        }

        /** A parameter's own name may come from the hand-in's toString, so it is no part of a key. */
        void name(Description node, Map<String, Integer> counts) {
            String method = node.getMethodName();
            if (node.isTest() && method != null && !method.equals("initializationError")) {
                String bare = method.replaceAll("(?s)\\W.*", "");
                int count = counts.merge(bare, 1, Integer::sum);
                String number = bare.equals(method) ? "" : "/[invocation:#" + count + "]";
                keys.putIfAbsent(node, classKey + "/[method:" + bare + "()]" + number);
            }
            for (Description child : node.getChildren()) {
                name(child, counts);
            }
        }

        /**
         * JUnit 4 says that a test has finished even if it could not say that it failed, as for lack
         * of memory. So a pass counts only once JUnit goes on in good order.
         */
        void settle() {
            if (open != null) {
                Description test = open;
                open = null;
                run.finished(keys.get(test), status, error);
            }
        }

        @Override
        public void fireTestStarted(Description test) {
            settle();
            if (keys.containsKey(test)) {
                run.started(keys.get(test), test.getMethodName());
                open = test;
                status = "passed";
                error = null;
            }
        }

        @Override
        public void fireTestFailure(Failure failure) {
            fail(failure, "failed");
        }

        @Override
        public void fireTestAssumptionFailed(Failure failure) {
            fail(failure, "aborted");
        }

        private void fail(Failure failure, String how) {
            Throwable cause = failure.getException();
            boolean isSudden = cause instanceof Error && !(cause instanceof AssertionError);
            if (open == null || !(isSudden || failure.getDescription().equals(open))) {
                settle();
                run.finished(classKey, how, cause);
            } else if (error == null) {
                status = how;
                error = cause;
            }
        }
    }
}
