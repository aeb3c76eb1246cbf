package mazegrader.guest;

import java.net.URL;
import java.util.Map;

/** Defines a hand-in's classes, which then hold its static state. */
final class Loader extends ClassLoader {
    private final Map<String, byte[]> classes;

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
        return type == null ? defineClass(name, code, 0, code.length) : type;
    }

    /** Files that were uploaded one by one have lost their package's folders. */
    @Override
    protected URL findResource(String name) {
        return getParent().getResource(name.substring(name.lastIndexOf('/') + 1));
    }
}
