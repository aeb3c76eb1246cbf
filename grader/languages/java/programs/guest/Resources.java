package mazegrader.guest;

import java.io.File;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Puts the hand-in's folders on the class path, since any of them may be its resources' root. */
public final class Resources {
    private static boolean areOffered;

    /** Only a class that names getResource(), a ResourceBundle or the like pays for it. */
    public static void offerIfUsedBy(byte[] code) throws ReflectiveOperationException {
        String root = areOffered ? null : System.getenv("FILES_ROOT");
        String text = root == null ? "" : new String(code, StandardCharsets.ISO_8859_1);
        if (!text.contains("Resource") && !text.contains("ServiceLoader")) {
            return;
        }
        areOffered = true;
        ClassLoader system = ClassLoader.getSystemClassLoader();
        Method append = system.getClass()
                .getDeclaredMethod("appendToClassPathForInstrumentation", String.class);
        append.setAccessible(true);
        List<File> folders = new ArrayList<>(List.of(new File(root)));
        for (int next = 0; next < folders.size(); next++) {
            append.invoke(system, folders.get(next).getPath());
            File[] entries = folders.get(next).listFiles();
            if (entries != null) {
                Arrays.sort(entries);
                for (File entry : entries) {
                    if (entry.isDirectory()) {
                        folders.add(entry);
                    }
                }
            }
        }
    }
}
