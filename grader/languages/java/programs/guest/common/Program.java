package mazegrader.guest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A hand-in's compiled classes, kept in memory. */
final class Program {
    private static final int MAX_FRAMES = 40;

    private final Map<String, byte[]> classes = new HashMap<>();
    private final Map<String, String> sourcePaths = new HashMap<>();
    private Loader loader;
    String explorerName;

    void add(String className, String sourcePathInHex, byte[] code) {
        classes.put(className, code);
        sourcePaths.put(className, sourcePathInHex);
    }

    /** The Explorer, with all static fields as in a new process. */
    Class<?> loadAfresh() throws ClassNotFoundException {
        if (loader == null || !loader.reset()) {
            loader = new Loader(classes);
        }
        return loader.loadClass(explorerName);
    }

    /** A line of the protocol with the hand-in's own frames, innermost first. */
    String[] frames(String word, StackTraceElement[] stack) {
        List<String> fields = new ArrayList<>();
        fields.add(word);
        for (StackTraceElement frame : stack) {
            String path = sourcePaths.get(frame.getClassName());
            if (path != null && fields.size() <= MAX_FRAMES) {
                String method = Link.toHex(Run.shortened(frame.getMethodName(), 100));
                fields.add(path + ":" + Math.max(frame.getLineNumber(), 0) + ":" + method);
            }
        }
        return fields.toArray(new String[0]);
    }
}
