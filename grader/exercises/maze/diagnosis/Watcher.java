package gradertrace;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/** Goes into the traced copy of a Java Explorer, and reports its calls of the maze. Java 8. */
public final class Watcher implements InvocationHandler {
    private static final int MAX_CALLS_PER_STEP = 2000;
    private static final int MAX_REPORTED_PER_STEP = 160;

    private static int entryDepth, calls, walksLeft;
    private static Object maze;

    public static <T> T watch(Class<T> type, T given, int cells) {
        if (entryDepth > 0 || !type.isInterface()) {
            return given;
        }
        maze = given;
        entryDepth = Tracer.depth;
        walksLeft = 100 + cells / 2;
        Class<?>[] types = {type};
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), types, new Watcher()));
    }

    /** True once the method that was given the maze has been left. */
    public static boolean isFinished() {
        return Tracer.depth + 1 == entryDepth;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        String name = method.getName().equals("isWall") ? "is_wall" : method.getName();
        Object side = arguments == null || name.equals("equals") ? null : arguments[0];
        Tracer.stopIf(side != null && ++calls > MAX_CALLS_PER_STEP);
        Object answer;
        try {
            method.setAccessible(true);
            answer = method.invoke(maze, arguments);
        } catch (InvocationTargetException thrown) {
            if (side != null && thrown.getCause() instanceof IllegalArgumentException) {
                report("hit", side, null);
            }
            throw thrown.getCause();
        }
        if (name.equals("walk")) {
            calls = 0;
            Tracer.nextStep();
            Tracer.isOver = --walksLeft == 0;
        }
        if (side != null && calls <= MAX_REPORTED_PER_STEP) {
            report(name, side, answer);
        }
        return answer;
    }

    private static void report(String name, Object side, Object answer) {
        int direction = side instanceof Enum ? ((Enum<?>) side).ordinal() : (Integer) side & 3;
        Tracer.called(name, direction, answer instanceof Integer ? answer : Boolean.TRUE.equals(answer) ? 1 : 0);
    }
}
