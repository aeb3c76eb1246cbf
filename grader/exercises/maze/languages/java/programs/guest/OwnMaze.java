package mazegrader.guest;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;

/** Serves a hand-in that moved its copy of the Maze interface into another package. */
final class OwnMaze implements InvocationHandler {
    private static final List<String> DIRECTIONS = List.of("LEFT", "AHEAD", "RIGHT", "BACK");

    private final StandIn standIn;

    private OwnMaze(StandIn standIn) {
        this.standIn = standIn;
    }

    static boolean fits(Class<?> type) {
        return type.isInterface() && type.getSimpleName().equals("Maze");
    }

    static Object around(StandIn standIn, Class<?> type) {
        return Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, new OwnMaze(standIn));
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (method.isDefault()) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        }
        switch (method.getName()) {
            case "width": return standIn.width();
            case "height": return standIn.height();
            case "isWall": return standIn.isWall(number(arguments[0]));
            case "marks": return standIn.marks(number(arguments[0]));
            case "walk": standIn.walk(number(arguments[0])); return null;
            case "mark": standIn.mark(number(arguments[0])); return null;
            case "equals": return proxy == arguments[0];
            case "hashCode": return 0;
            case "toString": return "Maze";
            default:
                throw new UnsupportedOperationException("a Maze has no " + method.getName() + "()");
        }
    }

    private static int number(Object direction) {
        if (direction instanceof Integer) {
            return (Integer) direction;
        }
        int number = DIRECTIONS.indexOf(((Enum<?>) direction).name());
        if (number < 0) {
            throw new UnsupportedOperationException("a Maze has no direction " + direction);
        }
        return number;
    }
}
