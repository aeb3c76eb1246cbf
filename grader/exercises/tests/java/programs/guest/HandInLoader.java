package mazegrader.junit;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Defines the classes of a hand-in and of the course's own libraries, and holds their state. */
final class HandInLoader extends ClassLoader {
    private static final String CLOCK = "mazegrader.guest.Clock";
    private static final String LIBRARIES = System.getProperty("mazegrader.libraries");
    private static ZipFile libraries;

    private final Map<String, byte[]> classes = Guest.files("hand-in"), drivers = Guest.files("drivers");

    HandInLoader() {
        super("hand-in", ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        Class<?> type = findLoadedClass(name);
        if (type != null) {
            return type;
        }
        // Its pauses go to a clock of its own, since the guest's package is closed.
        byte[] code = name.equals(CLOCK) ? clock() : classes.getOrDefault(name, drivers.get(name));
        return code == null ? super.loadClass(name, resolve) : defineClass(name, code, 0, code.length);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            libraries = libraries == null ? new ZipFile(LIBRARIES) : libraries;
            ZipEntry entry = libraries.getEntry(name.replace('.', '/') + ".class");
            if (entry == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] code = libraries.getInputStream(entry).readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException unreadable) {
            throw new ClassNotFoundException(name, unreadable);
        }
    }

    /** Files that were uploaded one by one have lost their package's folders. */
    @Override
    protected URL findResource(String name) {
        URL found = getSystemResource(name);
        return found != null ? found : getSystemResource(name.substring(name.lastIndexOf('/') + 1));
    }

    private static byte[] clock() throws ClassNotFoundException {
        try (InputStream code = Guest.class.getResourceAsStream("/mazegrader/guest/Clock.class")) {
            return code.readAllBytes();
        } catch (IOException unreadable) {
            throw new ClassNotFoundException(CLOCK, unreadable);
        }
    }
}
