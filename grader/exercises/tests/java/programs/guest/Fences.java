package mazegrader.junit;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.stream.Stream;
import jdk.internal.misc.Unsafe;

/** Closes the ways around Java's encapsulation: sun.misc.Unsafe, and native code. */
final class Fences {
    static final StackWalker STACK = StackWalker.getInstance(Set.of(
            StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES));
    /** No management_ext, which dumps the heap, and none that loads further libraries by name. */
    private static final Set<String> LIBRARIES = Set.of(
            "java", "nio", "net", "extnet", "zip", "jimage", "management", "prefs", "awt",
            "awt_headless", "javajpeg", "lcms", "mlib_image", "fontmanager", "freetype");
    private static final Set<String> LOADING = Set.of(
            "java.lang.ClassLoader", "java.lang.Runtime", "java.lang.System");

    static void raise() throws ReflectiveOperationException, IOException {
        if (ModuleLayer.boot().findModule("jdk.unsupported").isPresent()) {
            throw new IllegalStateException(
                    "this JDK gives every program sun.misc.Unsafe. Use a plain OpenJDK.");
        }
        Class<?> owner = Class.forName("jdk.internal.loader.NativeLibraries");
        Unsafe unsafe = Unsafe.getUnsafe();
        Field field = owner.getDeclaredField("loadedLibraryNames");
        long offset = unsafe.staticFieldOffset(field);
        Libraries libraries = new Libraries();
        for (Object name : (Set<?>) unsafe.getReference(owner, offset)) {
            libraries.add((String) name);
        }
        unsafe.putReference(owner, offset, libraries);
    }

    static boolean isOfTheJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    /** The class of the innermost frame that is neither the JDK's nor among the first `skipped`. */
    static Class<?> caller(int skipped) {
        return STACK.walk(frames -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                .filter(type -> !isOfTheJdk(type)).skip(1 + skipped).findFirst().orElse(Object.class));
    }

    /** The JDK refuses a library that is in this set, as one that another loader has. */
    @SuppressWarnings("serial")
    private static final class Libraries extends HashSet<String> {
        private final String home = new File(System.getProperty("java.home")).getCanonicalPath();

        Libraries() throws IOException {}

        @Override
        public synchronized boolean add(String path) {
            return super.add(path);
        }

        @Override
        public synchronized boolean contains(Object path) {
            String name = new File((String) path).getName().replaceAll("^lib|\\..*", "");
            return super.contains(path) || !((String) path).startsWith(home + File.separator)
                    || !LIBRARIES.contains(name) || !STACK.walk(Libraries::isAskedByTheJdk);
        }

        /** In a hand-in's loader, even the JDK's library would offer raw memory. */
        private static boolean isAskedByTheJdk(Stream<StackWalker.StackFrame> frames) {
            for (Iterator<StackWalker.StackFrame> each = frames.skip(1).iterator(); each.hasNext();) {
                Class<?> type = each.next().getDeclaringClass();
                String name = type.getName();
                if (!isOfTheJdk(type) || type.isHidden() || name.contains(".reflect.")
                        || name.contains(".invoke.")) {
                    return false;
                }
                if (!LOADING.contains(name) && !name.startsWith("jdk.internal.loader.")) {
                    return true;
                }
            }
            return false;
        }
    }
}
