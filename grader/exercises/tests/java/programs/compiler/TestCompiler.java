package mazegrader.compiler;

import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import mazegrader.guest.ClassFile;
import mazegrader.guest.Clock;
import mazegrader.guest.Link;

/**
 * Compiles hand-ins, and tests against them, from memory to memory. It runs no student code. It
 * speaks as the other compiler does, and gives what else it has to say as a class without a name.
 */
public final class TestCompiler {
    private static final int MAX_TEXT = 1000, MAX_ERRORS = 50, MAX_ROUNDS = 16;

    private final Link link = new Link(FileDescriptor.in, FileDescriptor.out);
    private final StandardJavaFileManager forHandIns, forTests;
    private final Map<String, String> sources = new LinkedHashMap<>();
    private final Map<String, byte[]> classes = new HashMap<>();
    /** The bare names by which the tests mean something of the model solution's. */
    private Set<String> ownNames = Set.of();
    /** For the variants of the hand-in that was last compiled. What is scored always gets a new javac. */
    private Attempt.Warm warm;

    private TestCompiler(File folder) throws IOException {
        forHandIns = withClassPath(new File(folder, "course.jar"));
        forTests = withClassPath(new File(folder, "junit.jar"), new File(folder, "course.jar"));
    }

    public static void main(String[] arguments) throws Exception {
        new TestCompiler(new File(arguments[0])).serve();
    }

    private static StandardJavaFileManager withClassPath(File... jars) throws IOException {
        StandardJavaFileManager disk = Attempt.JAVAC.getStandardFileManager(null, null, null);
        disk.setLocation(StandardLocation.CLASS_PATH, List.of(jars));
        return disk;
    }

    private void serve() throws IOException {
        link.send("ready");
        while (true) {
            String[] fields = link.receive();
            switch (fields[0]) {
                case "source" -> take(Link.fromHex(fields[1]), Link.fromHex(fields[2]), fields[3]);
                case "compile" -> compile(fields[1], fields[2]);
                default -> System.exit(0);  // Only an orderly exit writes the class archive.
            }
        }
    }

    private void take(String kind, String name, String content) {
        if (kind.startsWith("class:")) {
            classes.put(name, HexFormat.of().parseHex(Link.fromHex(content)));
        } else if (kind.equals("names")) {
            ownNames = Set.of(Link.fromHex(content).split(" "));
        } else {
            sources.put(name, Link.fromHex(content));
        }
    }

    private void compile(String purpose, String release) throws IOException {
        List<String> notes = new ArrayList<>();
        Attempt.Reader reader = attempt -> {
            if (attempt.errors().isEmpty() && purpose.equals("survey")) {
                new Uses(attempt, classes.keySet()).list(notes);
            } else if (attempt.errors().isEmpty() && !purpose.equals("tests") && !purpose.equals("calls")) {
                new Declarations(attempt, notes).list();
            }
            report(attempt, notes, purpose.startsWith("hurried"));
        };
        try {
            switch (purpose) {
                case "tests" -> reader.read(fitted(release, notes));
                case "survey" -> reader.read(Attempt.of(forTests, release, sources, classes));
                case "calls" -> reader.read(Attempt.of(forHandIns, release, sources, classes));
                case "program", "hurried" -> {
                    warm = null;
                    reader.read(Attempt.of(forHandIns, release, sources, classes));
                }
                default -> {
                    warm = warm == null ? new Attempt.Warm(forTests) : warm;
                    warm.attempt(release, sources, reader);
                }
            }
            link.send("end", "done");
        } catch (RuntimeException | VirtualMachineError crash) {
            warm = null;
            link.send("end", "overwhelmed");
        }
        sources.clear();
        classes.clear();
    }

    /** Cuts out of the tests what does not compile with this hand-in, until the rest does. */
    private Attempt fitted(String release, List<String> notes) throws IOException {
        Cutter cutter = new Cutter(notes);
        for (int round = 0; true; round++) {
            Attempt attempt = Attempt.of(forTests, release, sources, classes);
            List<Cutter.Problem> problems = new Uses(attempt, classes.keySet()).impostors(ownNames);
            for (Diagnostic<? extends JavaFileObject> error : attempt.errors()) {
                problems.add(new Cutter.Problem(path(error), (int) error.getPosition(), text(error)));
            }
            if (problems.isEmpty()) {
                return attempt;
            }
            if (round == MAX_ROUNDS || !cutter.cut(attempt, problems, sources)) {
                throw new IllegalStateException("the tests cannot be fitted");
            }
        }
    }

    private void report(Attempt attempt, List<String> notes, boolean skipsPauses) throws IOException {
        List<Memory.Compiled> outputs = attempt.generate();
        for (Diagnostic<? extends JavaFileObject> error : attempt.errors().stream().limit(MAX_ERRORS).toList()) {
            link.send("error", Link.toHex(path(error)), Long.toString(error.getLineNumber()),
                    Long.toString(error.getColumnNumber()), Link.toHex(text(error)));
        }
        if (attempt.errors().isEmpty()) {
            for (Memory.Compiled output : outputs) {
                byte[] code = output.code.toByteArray();
                code = skipsPauses ? new ClassFile(code).redirect(Clock.class, Clock.CALLS).toBytes() : code;
                send(output.className, output.sourcePath, code);
            }
            send("", "notes", String.join("\n", notes).getBytes(StandardCharsets.UTF_8));
        }
    }

    private void send(String name, String path, byte[] code) {
        link.send("class", Link.toHex(name), Link.toHex(path), HexFormat.of().formatHex(code));
    }

    private static String path(Diagnostic<? extends JavaFileObject> error) {
        return error.getSource() instanceof Memory.Source source ? source.path : "";
    }

    private static String text(Diagnostic<?> error) {
        String text = error.getMessage(Locale.ROOT);
        return text.substring(0, Math.min(text.length(), MAX_TEXT));
    }
}
