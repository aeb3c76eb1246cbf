package mazegrader.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import mazegrader.guest.Link;

/** Reports the facts that rules.py describes, in the protocol of a warm compiler. */
public final class Inspector {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager DISK = JAVAC.getStandardFileManager(null, null, null);
    /** Test code that lacks its library must not keep the rest from being understood. */
    private static final List<String> OPTIONS = List.of(
            "-proc:none", "-nowarn", "-Xprefer:source", "-Xmaxerrs", "10000",
            "-XDshould-stop.ifError=FLOW");

    public static void main(String[] arguments) throws IOException {
        File[] jars = new File(System.getProperty("java.class.path")).toPath()
                .resolveSibling("lib").toFile().listFiles();
        DISK.setLocation(StandardLocation.CLASS_PATH, jars == null ? List.of() : List.of(jars));
        Link link = new Link(FileDescriptor.in, FileDescriptor.out);
        link.send("ready");
        List<Memory.Source> files = new ArrayList<>();
        List<Memory.Source> types = new ArrayList<>();
        while (true) {
            String[] fields = link.receive();
            if (fields[0].equals("source")) {
                for (String name : words(fields[1])) {
                    types.add(new Memory.Source(name, Link.fromHex(fields[2]), Link.fromHex(fields[3])));
                }
                files.add(types.get(types.size() - 1));
            } else if (fields[0].equals("compile")) {
                try {
                    link.send("class", "00", "00", Link.toHex(inspect(files, types, fields)));
                    link.send("end", "done");
                } catch (RuntimeException | VirtualMachineError | AssertionError crash) {
                    link.send("end", "overwhelmed");
                }
                files.clear();
                types.clear();
            } else {
                System.exit(0);  // Only an orderly exit writes the class archive.
            }
        }
    }

    private static String inspect(List<Memory.Source> files, List<Memory.Source> types, String[] fields)
            throws IOException {
        List<Memory.Source> readable = new ArrayList<>(files);
        while (true) {
            DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
            JavacTask task = (JavacTask) JAVAC.getTask(
                    Writer.nullWriter(), new Memory(DISK, types), problems, OPTIONS, null, readable);
            Iterable<? extends CompilationUnitTree> units = readable.isEmpty() ? List.of() : task.parse();
            // A file with a syntax error runs nothing, and would stop javac.
            List<?> broken = problems.getDiagnostics().stream()
                    .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                    .map(Diagnostic::getSource).toList();
            if (readable.removeAll(broken)) {
                types.removeIf(type -> broken.stream().anyMatch(
                        file -> file instanceof Memory.Source source && source.path.equals(type.path)));
                continue;
            }
            if (readable.isEmpty()) {
                return "";
            }
            task.analyze();
            Entries entries = new Entries(task, words(fields[3]));
            Facts facts = new Facts(task, entries, words(fields[2]), files);
            if (fields[4].equals("1")) {
                entries.known().forEach(entry -> facts.lines.add("knows 0 " + entry + " 0 0"));
            }
            facts.read(units);
            return String.join(" ", facts.lines);
        }
    }

    private static List<String> words(String field) {
        return field.isEmpty() ? List.of() : List.of(Link.fromHex(field).split(" "));
    }
}
