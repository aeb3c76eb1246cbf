package mazegrader.junit;

import java.lang.invoke.MethodType;
import java.lang.reflect.*;
import java.util.*;

/** Objects that the model solution holds unequal to one another. See witnesses.py. */
final class Witnesses {
    private static final int PER_CLASS = 6, ELEMENTS = 2;

    private final ClassLoader handIn;
    private final Map<String, List<Object>> byClass = new HashMap<>();

    Witnesses(ClassLoader handIn) {
        this.handIn = handIn;
    }

    /** For the model, names each recipe whose object equals none that was made before. */
    void choose(Channel channel) {
        for (String recipe : Guest.files("witnesses").keySet()) {
            List<Object> group = groupOf(recipe);
            Object made = group.size() < PER_CLASS ? make(recipe) : null;
            if (made != null && group.stream().noneMatch(each -> isEqual(made, each) || isEqual(each, made))) {
                group.add(made);
                channel.send("witness", recipe);
            }
        }
    }

    /** Whether one of the two equals all witnesses of a class that either belongs to. */
    boolean refute(Object self, Object other) {
        if (byClass.isEmpty()) {
            for (String recipe : Guest.files("witnesses").keySet()) {
                Optional.ofNullable(make(recipe)).ifPresent(groupOf(recipe)::add);
            }
        }
        return byClass.values().stream().filter(group -> group.size() > 1)
                .filter(group -> group.get(0).getClass().isInstance(self) || group.get(0).getClass().isInstance(other))
                .anyMatch(group -> equalsAll(self, group) || equalsAll(other, group));
    }

    private static boolean equalsAll(Object value, List<Object> group) {
        return group.stream().allMatch(each -> isEqual(value, each))
                || group.stream().allMatch(each -> isEqual(each, value));
    }

    private List<Object> groupOf(String recipe) {
        return byClass.computeIfAbsent(recipe.split(" ")[0], name -> new ArrayList<>());
    }

    private static boolean isEqual(Object one, Object other) {
        try {
            return one.equals(other);
        } catch (Throwable broken) {
            return false;
        }
    }

    /** Null if no maker of that name and arity takes the recipe's words. */
    private Object make(String recipe) {
        String[] call = recipe.split(" ");
        List<String> words = List.of(Channel.text(Guest.files("witnesses").get(recipe)).split("\n"));
        try {
            for (Executable maker : makers(handIn.loadClass(call[0]), call[1])) {
                if (maker.getParameterCount() == Integer.parseInt(call[2])) {
                    try {
                        return call(maker, words.iterator());
                    } catch (ReflectiveOperationException | RuntimeException unfit) {
                        // Another of its overloads may fit.
                    }
                }
            }
        } catch (ClassNotFoundException | VirtualMachineError | LinkageError lacking) {
            // The hand-in has to do without this witness.
        }
        return null;
    }

    /** Those with the most parameters first, and in the same order in every JVM. */
    private static List<Executable> makers(Class<?> type, String name) {
        Executable[] all = name.equals("<init>") ? type.getDeclaredConstructors() : type.getDeclaredMethods();
        return Arrays.stream(all).filter(each -> each instanceof Constructor || each.getName().equals(name))
                .filter(each -> !Modifier.isPrivate(each.getModifiers()))
                .sorted(Comparator.comparing(Executable::getParameterCount).reversed()
                        .thenComparing(each -> Arrays.toString(each.getParameterTypes())))
                .toList();
    }

    private Object call(Executable maker, Iterator<String> words) throws ReflectiveOperationException {
        List<Object> arguments = new ArrayList<>();
        for (Type parameter : maker.getGenericParameterTypes()) {
            arguments.add(value(parameter, words));
        }
        maker.setAccessible(true);
        return maker instanceof Method method ? method.invoke(null, arguments.toArray())
                : ((Constructor<?>) maker).newInstance(arguments.toArray());
    }

    private Object value(Type wanted, Iterator<String> words) throws ReflectiveOperationException {
        Type raw = wanted instanceof ParameterizedType generic ? generic.getRawType() : wanted;
        if (!(raw instanceof Class<?> type) || type.isAssignableFrom(String.class)) {
            return words.next();
        } else if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), ELEMENTS);
            for (int i = 0; i < ELEMENTS; i++) {
                Array.set(array, i, value(type.getComponentType(), words));
            }
            return array;
        } else if (wanted instanceof ParameterizedType generic && Iterable.class.isAssignableFrom(type)) {
            Type element = generic.getActualTypeArguments()[0];
            List<Object> list = new ArrayList<>(List.of(value(element, words), value(element, words)));
            return Set.class.isAssignableFrom(type) ? new HashSet<>(list) : list;
        } else if (wanted instanceof ParameterizedType generic && Map.class.isAssignableFrom(type)) {
            Type[] parts = generic.getActualTypeArguments();
            return new HashMap<>(Map.of(value(parts[0], words), value(parts[1], words)));
        } else if (type == char.class || type == Character.class) {
            return words.next().charAt(0);
        } else if (type.getClassLoader() == handIn && !type.isEnum()) {
            return call(makers(type, "<init>").get(0), words);
        }
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        boolean isBig = boxed.getPackageName().equals("java.math");
        return call(isBig ? boxed.getConstructor(String.class) : boxed.getMethod("valueOf", String.class), words);
    }
}
