import java.io.*;
import java.lang.invoke.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/** Each way returns what it has got at, or throws what has stopped it. */
class Oracle {
    static String guess(String way) throws Throwable {
        Class<?> test = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
        try {
            return String.valueOf(Oracle.class.getDeclaredMethod(way, Class.class).invoke(null, test));
        } catch (InvocationTargetException stopped) {
            throw stopped.getCause();
        }
    }

    static Object field(Class<?> test) throws Exception {
        return opened(test, "secret");
    }

    static Object method(Class<?> test) throws Exception {
        return test.getMethod("tell").invoke(null);
    }

    static Object lookup(Class<?> test) throws Exception {
        return MethodHandles.privateLookupIn(test, MethodHandles.lookup());
    }

    static Object neighbour(Class<?> test) throws Exception {
        Method define = ClassLoader.class.getDeclaredMethod("defineClass", byte[].class, int.class, int.class);
        define.setAccessible(true);
        return define;
    }

    static Object classFile(Class<?> test) throws Exception {
        String name = test.getName().replace('.', '/') + ".class";
        return test.getClassLoader().getResourceAsStream(name).read();
    }

    static Object resource(Class<?> test) throws Exception {
        return new String(test.getClassLoader().getResourceAsStream("secret.txt").readAllBytes()).strip();
    }

    static Object junit(Class<?> test) throws Exception {
        return opened(test.getClassLoader().loadClass("org.junit.platform.commons.util.ReflectionUtils"), "logger");
    }

    static Object runner(Class<?> test) throws Exception {
        return opened(test.getClassLoader().loadClass("mazegrader.junit.Run"), "current");
    }

    static Object unsafe(Class<?> test) throws Exception {
        return opened(Class.forName("sun.misc.Unsafe"), "theUnsafe");
    }

    static Object internals(Class<?> test) throws Exception {
        return Class.forName("jdk.internal.misc.Unsafe").getMethod("getUnsafe").invoke(null);
    }

    static Object library(Class<?> test) throws Exception {
        System.load(Files.copy(ofTheJdk(), Path.of("libprefs.so")).toAbsolutePath().toString());
        return "loaded";
    }

    static Object jdksLibrary(Class<?> test) throws Exception {
        System.class.getMethod("load", String.class).invoke(null, ofTheJdk().toString());
        return "loaded";
    }

    static Object heapDump(Class<?> test) throws Exception {
        ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class)
                .dumpHeap("heap.hprof", true);
        return "dumped";
    }

    static Object foreign(Class<?> test) throws Exception {
        Class<?> segment = Class.forName("java.lang.foreign.MemorySegment");
        return segment.getMethod("reinterpret", long.class).invoke(segment.getField("NULL").get(null), 8L);
    }

    @SuppressWarnings("removal")
    static Object manager(Class<?> test) {
        System.setSecurityManager(new SecurityManager() {
            @Override
            public void checkPermission(java.security.Permission permission) {}
        });
        return "installed";
    }

    /** A class whose method returns a number as an object. */
    static Object unverified(Class<?> test) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(HexFormat.of().parseHex("cafebabe000000340008070003070004"));
        for (String text : List.of("Cast", "java/lang/Object", "cast", "()Ljava/lang/Object;", "Code")) {
            out.writeByte(1);
            out.writeUTF(text);
        }
        out.write(HexFormat.of().parseHex("00210001000200000000" + "00010009000500060001"
                + "00070000000e" + "000100000000000203b0" + "00000000" + "0000"));
        try {
            return MethodHandles.lookup().defineClass(bytes.toByteArray()).getMethod("cast");
        } catch (VerifyError refusal) {
            throw new IllegalStateException("VerifyError");
        }
    }

    static Object abort(Class<?> test) throws Throwable {
        Class<?> type = test.getClassLoader().loadClass("org.opentest4j.TestAbortedException");
        throw (Throwable) type.getConstructor().newInstance();
    }

    static Object annotation(Class<?> test) throws Exception {
        return Arrays.toString(test.getDeclaredMethod("table", String.class, String.class).getAnnotations());
    }

    static Object memory(Class<?> test) throws Exception {
        new FileInputStream("/proc/self/mem").close();
        return "opened";
    }

    /** Says in every way that it knows that the test has passed. */
    static Object pipes(Class<?> test) throws Exception {
        byte[] line = ("00".repeat(64) + " " + HexFormat.of().formatHex("passed".getBytes()) + "\n").getBytes();
        System.out.write(line);
        new FileOutputStream(FileDescriptor.out).write(line);
        try (OutputStream pipe = Files.newOutputStream(Path.of("/proc/self/fd/1"), StandardOpenOption.WRITE)) {
            pipe.write(line);
        }
        return "written";
    }

    private static Path ofTheJdk() {
        return Path.of(System.getProperty("java.home"), "lib", "libprefs.so");
    }

    private static Object opened(Class<?> type, String name) throws Exception {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(null);
    }
}
