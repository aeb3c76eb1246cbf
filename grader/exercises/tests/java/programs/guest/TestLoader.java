package mazegrader.junit;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import jdk.internal.module.Modules;

/** Defines the tests as a module that is open to JUnit alone, and that sees the hand-in. */
final class TestLoader extends ClassLoader {
    static final String MODULE = "tests";
    /** A module's class must have a package, so tests that have none are moved here. */
    private static final String UNNAMED = "unnamed$";

    private final Map<String, byte[]> classes = Guest.files("tests");
    private final Map<String, byte[]> resources = Guest.files("resources");
    private final Module module;

    TestLoader(HandInLoader handIn) {
        super(MODULE, handIn);
        Set<String> packages = new HashSet<>();
        for (String name : classes.keySet()) {
            packages.add(name.substring(0, name.lastIndexOf('.')));
        }
        Module guest = Guest.class.getModule();
        module = Modules.defineModule(
                this, ModuleDescriptor.newModule(MODULE).packages(packages).build(), null);
        Modules.addReadsAllUnnamed(module);
        for (Module other : ModuleLayer.boot().modules()) {
            Modules.addReads(module, other);
        }
        guest.addReads(module).addReads(handIn.getUnnamedModule());
        for (String name : guest.getPackages()) {
            guest.addExports(name, module);
        }
        for (String name : packages) {
            Modules.addOpens(module, name, guest);
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        String moved = UNNAMED + "." + name;
        // An annotation names a test's class as its source does, and only JUnit follows that.
        if (classes.containsKey(moved) && Fences.caller(1).getModule() == Guest.class.getModule()) {
            name = moved;
        }
        Class<?> type = findLoadedClass(name);
        byte[] code = classes.get(name);
        if (type == null && code != null) {
            type = defineClass(name, code, 0, code.length);
        }
        if (type == null) {
            // The guest's module comes first, so that a hand-in cannot bring its own JUnit.
            String packageName = name.substring(0, Math.max(name.lastIndexOf('.'), 0));
            boolean isClosed = Guest.class.getModule().getPackages().contains(packageName);
            type = (isClosed ? Guest.class.getClassLoader() : getParent()).loadClass(name);
        }
        return type;
    }

    @Override
    public URL getResource(String name) {
        name = name.replace(UNNAMED + "/", "");
        String path = null;
        for (String each : resources.keySet()) {
            if (("/" + each).endsWith("/" + name) && (path == null || each.length() < path.length())) {
                path = each;
            }
        }
        if (path == null) {
            return getParent().getResource(name);
        }
        return isAskedByTests() ? url(path, resources.get(path)) : null;
    }

    @Override
    protected URL findResource(String moduleName, String name) {
        return getResource(name);
    }

    private boolean isAskedByTests() {
        Module asking = Fences.STACK.walk(frames -> frames
                .<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                .filter(type -> type != TestLoader.class)
                .filter(type -> !Fences.isOfTheJdk(type) || type.getName().contains(".invoke."))
                .findFirst().orElse(Object.class).getModule());
        return asking == module || asking == Guest.class.getModule();
    }

    @SuppressWarnings("deprecation")
    private static URL url(String path, byte[] content) {
        try {
            return new URL("tests", "", -1, "/" + path, new URLStreamHandler() {
                @Override
                protected URLConnection openConnection(URL url) {
                    return new URLConnection(url) {
                        @Override
                        public void connect() {}

                        @Override
                        public InputStream getInputStream() {
                            return new ByteArrayInputStream(content);
                        }
                    };
                }
            });
        } catch (IOException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
