package mazegrader.guest;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Finds the method to call in a hand-in's Explorer. */
final class Entry {
    /** Its message is the word of the protocol for what is missing. */
    @SuppressWarnings("serial")
    static final class Missing extends Exception {
        Missing(String what) {
            super(what);
        }
    }

    private final Class<?> explorer;
    private final Method method;
    private final Constructor<?> constructor;

    Entry(Class<?> explorer) throws Missing {
        this.explorer = explorer;
        method = methodOf(explorer);
        method.setAccessible(true);
        constructor = Modifier.isStatic(method.getModifiers()) ? null : constructorOf(explorer);
    }

    Object call(StandIn standIn) throws ReflectiveOperationException {
        // ServiceLoader and the like look for the hand-in's classes there.
        Thread.currentThread().setContextClassLoader(explorer.getClassLoader());
        Class<?> type = method.getParameterTypes()[0];
        Object maze = type == Maze.class ? new MazeForm(standIn) : OwnMaze.around(standIn, type);
        return method.invoke(constructor == null ? null : constructor.newInstance(), maze);
    }

    boolean returnsNothing() {
        return method.getReturnType() == void.class;
    }

    /** How the signature departs from the sheet's, as words of the protocol. */
    String remarks() {
        boolean visible = Modifier.isPublic(method.getModifiers() & explorer.getModifiers());
        return (constructor == null ? "static " : "")
                + (visible ? "" : "not_public ")
                + (method.getParameterTypes()[0] == Maze.class ? "" : "own_maze ")
                + (method.getReturnType().isAssignableFrom(String.class) ? "" : "return_type ");
    }

    private static Method methodOf(Class<?> explorer) throws Missing {
        Method fallback = null;
        String missing = "method";
        for (Class<?> type = explorer; type != Object.class && type != null;
                type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.getName().equals("exploreMaze") || method.isBridge()) {
                    continue;
                }
                missing = "parameter";
                Class<?>[] parameters = method.getParameterTypes();
                if (parameters.length == 1 && parameters[0] == Maze.class) {
                    return method;
                }
                if (parameters.length == 1 && fallback == null && OwnMaze.fits(parameters[0])) {
                    fallback = method;
                }
            }
        }
        if (fallback != null) {
            return fallback;
        }
        try {
            return explorer.getMethod("exploreMaze", Maze.class);  // A default method.
        } catch (NoSuchMethodException none) {
            throw new Missing(missing);
        }
    }

    private static Constructor<?> constructorOf(Class<?> explorer) throws Missing {
        if (Modifier.isAbstract(explorer.getModifiers())) {
            throw new Missing("constructor");
        }
        try {
            Constructor<?> constructor = explorer.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException none) {
            throw new Missing("constructor");
        }
    }
}
