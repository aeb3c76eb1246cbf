package mazegrader.guest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A hand-in's compiled classes, kept in memory. */
public final class Program {
    /** An empty file by this name is the compiler's word that a Snapshot can hold all state. */
    public static final String CONSTANT_INITIALIZERS = "constant-initializers";
    private static final int MAX_FRAMES = 40;

    private final Map<String, byte[]> classes = new HashMap<>();
    private final Map<String, String> sourcePaths = new HashMap<>();
    private Loader loader;
    private Snapshot snapshot;
    String entryName;

    void add(String className, String sourcePathInHex, byte[] code)
            throws ReflectiveOperationException {
        Resources.offerIfUsedBy(code);
        classes.put(className, code);
        sourcePaths.put(className, sourcePathInHex);
    }

    /** The class to start, with all static fields as in a new process. */
    Class<?> loadAfresh() throws ReflectiveOperationException {
        if (snapshot != null) {
            snapshot.restore();  // This saves linking and compiling the classes again.
        } else {
            loader = new Loader(classes);
            if (classes.remove(CONSTANT_INITIALIZERS) != null) {
                takeSnapshot();
            }
        }
        return loader.loadClass(entryName);
    }

    private void takeSnapshot() throws ReflectiveOperationException {
        snapshot = new Snapshot();
        try {
            for (String name : classes.keySet()) {
                snapshot.add(loader.loadClass(name));
            }
        } catch (LinkageError | SecurityException unloadable) {  // Perhaps no run needs it.
            snapshot = null;
            loader = new Loader(classes);
        }
    }

    /** A line of the protocol with the hand-in's own frames, innermost first. */
    String[] frames(String word, StackTraceElement[] stack) {
        List<String> fields = new ArrayList<>();
        fields.add(word);
        for (StackTraceElement frame : stack) {
            String path = sourcePaths.get(frame.getClassName());
            if (path != null && fields.size() <= MAX_FRAMES) {
                String method = Link.toHex(Link.shortened(frame.getMethodName(), 100));
                fields.add(path + ":" + Math.max(frame.getLineNumber(), 0) + ":" + method);
            }
        }
        return fields.toArray(new String[0]);
    }
}
