package mazegrader.compiler;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** A source path in memory, on which a type is found wherever its file lay, and however named. */
final class Memory extends ForwardingJavaFileManager<JavaFileManager> {
    /** A file, under the name of one type that it declares. */
    static final class Source extends SimpleJavaFileObject {
        final String typeName;
        final String path;
        private final String text;

        Source(String typeName, String path, String text) {
            super(uri(path.substring(path.lastIndexOf('/') + 1)), Kind.SOURCE);
            this.typeName = typeName;
            this.path = path;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && !simpleName.endsWith("-info");
        }
    }

    static final class Compiled extends SimpleJavaFileObject {
        final String className;
        final String sourcePath;
        final ByteArrayOutputStream code = new ByteArrayOutputStream();

        Compiled(String className, String sourcePath) {
            super(uri(className + ".class"), Kind.CLASS);
            this.className = className;
            this.sourcePath = sourcePath;
        }

        @Override
        public OutputStream openOutputStream() {
            return code;
        }
    }

    private static final Pattern UNSAFE_IN_URI = Pattern.compile("[^A-Za-z0-9.]");

    final List<Compiled> outputs = new ArrayList<>();
    private final List<Source> sources;

    Memory(JavaFileManager disk, List<Source> sources) {
        super(disk);
        this.sources = sources;
    }

    Set<String> compiledPaths() {
        return outputs.stream().map(output -> output.sourcePath).collect(Collectors.toSet());
    }

    private static URI uri(String fileName) {
        return URI.create("memory:/" + UNSAFE_IN_URI.matcher(fileName).replaceAll("_"));
    }

    @Override
    public boolean hasLocation(Location location) {
        return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
            throws IOException {
        if (location != StandardLocation.SOURCE_PATH) {
            return super.list(location, packageName, kinds, recurse);
        }
        List<JavaFileObject> found = new ArrayList<>();
        for (Source source : sources) {
            int dot = Math.max(source.typeName.lastIndexOf('.'), 0);
            if (source.typeName.substring(0, dot).equals(packageName)) {
                found.add(source);
            }
        }
        return found;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Source source ? source.typeName : super.inferBinaryName(location, file);
    }

    @Override
    public boolean isSameFile(FileObject one, FileObject other) {
        if (one instanceof Source a && other instanceof Source b) {
            return a.path.equals(b.path);
        }
        return one == other;
    }

    @Override
    public boolean contains(Location location, FileObject file) throws IOException {
        return file instanceof Source || super.contains(location, file);
    }

    @Override
    public JavaFileObject getJavaFileForInput(
            Location location, String className, JavaFileObject.Kind kind) throws IOException {
        if (location == StandardLocation.SOURCE_PATH) {
            return null;
        }
        return super.getJavaFileForInput(location, className, kind);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
        Compiled output = new Compiled(className, sibling instanceof Source s ? s.path : "");
        outputs.add(output);
        return output;
    }
}
