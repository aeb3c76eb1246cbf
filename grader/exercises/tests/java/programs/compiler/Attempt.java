package mazegrader.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import com.sun.tools.javac.api.JavacTaskPool;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.*;
import mazegrader.guest.Link;

/** One run of javac over some sources and classes, up to the point where its trees can be read. */
final class Attempt {
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

    /** By path. */
    final Map<String, CompilationUnitTree> units = new LinkedHashMap<>();
    final Trees trees;
    private final JavacTask task;
    private final Memory memory;
    private final DiagnosticCollector<JavaFileObject> diagnostics;

    private Attempt(JavacTask task, Memory memory, DiagnosticCollector<JavaFileObject> diagnostics,
            List<Memory.Source> files) throws IOException {
        this.task = task;
        this.memory = memory;
        this.diagnostics = diagnostics;
        trees = Trees.instance(task);
        Iterator<Memory.Source> inOrder = files.iterator();
        for (CompilationUnitTree unit : task.parse()) {
            units.put(inOrder.next().path, unit);
        }
        if (errors().isEmpty()) {
            task.analyze();
        }
    }

    static Attempt of(JavaFileManager disk, String release, Map<String, String> sources, Map<String, byte[]> classes)
            throws IOException {
        Memory memory = new Memory(new WithClasses(disk, classes), List.of());
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<Memory.Source> files = files(sources);
        return new Attempt((JavacTask) JAVAC.getTask(
                Writer.nullWriter(), memory, diagnostics, options(release), null, files), memory, diagnostics, files);
    }

    interface Reader {
        void read(Attempt attempt) throws IOException;
    }

    /** For the variants of one hand-in: a javac that has read the JDK's classes already. */
    record Warm(JavacTaskPool pool, Memory memory) {
        Warm(JavaFileManager disk) {
            this(new JavacTaskPool(1), new Memory(disk, List.of()));
        }

        void attempt(String release, Map<String, String> sources, Reader reader) {
            DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
            List<Memory.Source> files = files(sources);
            memory.outputs.clear();
            pool.getTask(Writer.nullWriter(), memory, diagnostics, options(release), null, files, task -> {
                try {
                    reader.read(new Attempt(task, memory, diagnostics, files));
                    return null;
                } catch (IOException inMemory) {
                    throw new UncheckedIOException(inMemory);
                }
            });
        }
    }

    private static List<String> options(String release) {
        List<String> options = new ArrayList<>(List.of(
                "-proc:none", "-g", "-nowarn", "-Xmaxerrs", "5000",
                "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline"));
        if (Integer.parseInt(release) != Runtime.version().feature()) {
            options.addAll(List.of("--release", release));
        }
        return options;
    }

    private static List<Memory.Source> files(Map<String, String> sources) {
        return sources.entrySet().stream().map(each -> new Memory.Source("", each.getKey(), each.getValue())).toList();
    }

    /** A line of the notes. */
    static String note(Object... fields) {
        return Stream.of(fields).map(field -> Link.toHex(field.toString())).collect(Collectors.joining(" "));
    }

    List<Diagnostic<? extends JavaFileObject>> errors() {
        return diagnostics.getDiagnostics().stream()
                .filter(each -> each.getKind() == Diagnostic.Kind.ERROR).toList();
    }

    List<Memory.Compiled> generate() throws IOException {
        if (errors().isEmpty()) {
            task.generate();
        }
        return memory.outputs;
    }

    /** The binary name of a class, or of the class that declares a member. Else empty. */
    String owner(Element element) {
        Element type = element instanceof TypeElement ? element : element.getEnclosingElement();
        return type instanceof TypeElement found ? task.getElements().getBinaryName(found).toString() : "";
    }

    int start(CompilationUnitTree unit, Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    int end(CompilationUnitTree unit, Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    static long line(CompilationUnitTree unit, int position) {
        return position < 0 ? 0 : unit.getLineMap().getLineNumber(position);
    }

    /** Adds classes in memory to the end of the class path. */
    private static final class WithClasses extends ForwardingJavaFileManager<JavaFileManager> {
        private final Map<String, byte[]> classes;

        WithClasses(JavaFileManager disk, Map<String, byte[]> classes) {
            super(disk);
            this.classes = classes;
        }

        @Override
        public Iterable<JavaFileObject> list(
                Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
                throws IOException {
            List<JavaFileObject> found = new ArrayList<>();
            super.list(location, packageName, kinds, recurse).forEach(found::add);
            classes.forEach((name, code) -> {
                String itsPackage = name.substring(0, Math.max(name.lastIndexOf('.'), 0));
                if (location == StandardLocation.CLASS_PATH && itsPackage.equals(packageName)) {
                    found.add(new Given(name, code));
                }
            });
            return found;
        }

        @Override
        public String inferBinaryName(Location location, JavaFileObject file) {
            return file instanceof Given given ? given.className : super.inferBinaryName(location, file);
        }
    }

    private static final class Given extends SimpleJavaFileObject {
        final String className;
        private final byte[] code;

        Given(String className, byte[] code) {
            super(URI.create("memory:/" + Link.toHex(className) + ".class"), Kind.CLASS);
            this.className = className;
            this.code = code;
        }

        @Override
        public InputStream openInputStream() {
            return new ByteArrayInputStream(code);
        }
    }
}
