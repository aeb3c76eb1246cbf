package mazegrader.guest;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Defines a hand-in's classes, which then hold its static state. */
final class Loader extends ClassLoader {
    private final Map<String, byte[]> classes;
    private final List<Class<?>> defined = new ArrayList<>();
    private boolean hasInitializers;

    Loader(Map<String, byte[]> classes) {
        super(Loader.class.getClassLoader());
        this.classes = classes;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        byte[] code = classes.get(name);
        if (code == null) {
            return super.loadClass(name, resolve);
        }
        Class<?> type = findLoadedClass(name);
        if (type == null) {
            type = defineClass(name, code, 0, code.length);
            defined.add(type);
            // A synthetic class holds only the table for a switch, which never changes.
            hasInitializers |= !type.isSynthetic()
                    && new String(code, StandardCharsets.ISO_8859_1).contains("<clinit>");
        }
        return type;
    }

    /**
     * Makes the classes as good as new, if it can, which saves linking and compiling them again.
     * Without a static initializer, a class begins with nothing but constants and zeros.
     */
    synchronized boolean reset() {
        try {
            for (int i = 0; i < defined.size() && !hasInitializers; i++) {
                for (Field field : defined.get(i).getDeclaredFields()) {
                    int modifiers = field.getModifiers();
                    if (Modifier.isStatic(modifiers) && !Modifier.isFinal(modifiers)) {
                        field.setAccessible(true);
                        field.set(null, Array.get(Array.newInstance(field.getType(), 1), 0));
                    }
                }
            }
        } catch (IllegalAccessException | LinkageError unexpected) {
            return false;
        }
        return !hasInitializers;
    }
}
