package mazegrader.check;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Loads the student's classes anew for each maze, as grading does, so that static fields start
 * afresh. Maze is among them, because a project may have its own copy, in either form.
 */
final class FreshClasses extends ClassLoader {
    private static final String EXPLORER = "de.uniwue.gdp.labyrinth.Explorer";
    private static final ClassLoader PROJECT = FreshClasses.class.getClassLoader();
    private static final Map<String, byte[]> CODE = new ConcurrentHashMap<>();

    FreshClasses() {
        super(getPlatformClassLoader());
    }

    /** Grading also takes an Explorer in another package. Null if there is none. */
    static String findExplorer() throws IOException {
        if (PROJECT.getResource(fileOf(EXPLORER)) != null) {
            return EXPLORER;
        }
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (new File(entry).isDirectory()) {
                Path root = Path.of(entry);
                try (Stream<Path> files = Files.walk(root, 8)) {
                    Path file = files.filter(each -> each.endsWith("Explorer.class"))
                            .findFirst().orElse(null);
                    if (file != null) {
                        String name = root.relativize(file).toString().replaceAll("\\.class$", "");
                        return name.replace(File.separatorChar, '.');
                    }
                }
            }
        }
        return null;
    }

    static boolean isStudents(StackTraceElement frame) {
        String name = frame.getClassName();
        return CODE.containsKey(name) && !name.startsWith("de.uniwue.gdp.labyrinth.examples.");
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.startsWith("mazegrader.")) {
            return PROJECT.loadClass(name);
        }
        byte[] code = CODE.get(name);
        if (code == null) {
            try (InputStream file = PROJECT.getResourceAsStream(fileOf(name))) {
                if (file == null) {
                    throw new ClassNotFoundException(name);
                }
                code = new ClassFile(file.readAllBytes()).redirectUnseeded(Redirected.class)
                        .redirect(Redirected.class, Redirected.CALLS)
                        .redirect(Clock.class, Clock.CALLS).toBytes();
                CODE.put(name, code);
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name, unreadable);
            }
        }
        return defineClass(name, code, 0, code.length);
    }

    @Override
    protected URL findResource(String name) {
        return PROJECT.getResource(name);
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        return PROJECT.getResources(name);
    }

    private static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }
}
