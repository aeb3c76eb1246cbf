package mazegrader.compiler;

import com.sun.source.util.JavacTask;
import com.sun.tools.javac.api.JavacTaskPool;
import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import mazegrader.guest.ClassFile;
import mazegrader.guest.Clock;
import mazegrader.guest.Link;
import mazegrader.guest.Program;

/** Compiles one hand-in after another, from memory to memory. It runs no student code. */
public final class Compiler {
    private static final int MAX_TEXT = 1000;

    private final Link link = new Link(FileDescriptor.in, FileDescriptor.out);
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager disk = javac.getStandardFileManager(null, null, null);
    private List<String> reusableFor;
    private JavacTaskPool pool;
    private Memory pooledMemory;

    public static void main(String[] arguments) throws Exception {
        new Compiler().serve();
    }

    private void serve() throws Exception {
        link.send("ready");
        List<Memory.Source> sources = new ArrayList<>();
        while (true) {
            String[] fields = link.receive();
            switch (fields[0]) {
                case "source" -> {
                    String path = Link.fromHex(fields[2]);
                    String text = Link.fromHex(fields[3]);
                    for (String typeName : Link.fromHex(fields[1]).split(" ")) {
                        sources.add(new Memory.Source(typeName, path, text));
                    }
                }
                case "compile" -> {
                    compile(sources, Link.fromHex(fields[1]), fields[2], fields[3]);
                    sources.clear();
                }
                default -> System.exit(0);  // Only an orderly exit writes the class archive.
            }
        }
    }

    /**
     * Compiles the first source, and of the others those that it needs, or for the purpose "whole"
     * all. Variants of one hand-in share a javac that has read the JDK's classes already. What is
     * scored always gets a new one.
     */
    private void compile(List<Memory.Source> sources, String jar, String release, String purpose)
            throws Exception {
        disk.setLocation(StandardLocation.CLASS_PATH, jar.isEmpty() ? List.of() : List.of(new File(jar)));
        // Inline concatenation spares each hand-in the slow start of invokedynamic.
        List<String> options = new ArrayList<>(List.of(
                "-proc:none", "-g", "-nowarn", "-Xmaxerrs", "50", "-Xprefer:source",
                "-XDstringConcat=inline"));
        if (Integer.parseInt(release) != Runtime.version().feature()) {
            options.addAll(List.of("--release", release));
        }
        List<String> layout = new ArrayList<>(List.of(jar, release));
        Map<String, Memory.Source> files = new LinkedHashMap<>();
        for (Memory.Source source : sources) {
            layout.add(source.typeName + " " + source.path);
            files.putIfAbsent(source.path, source);
        }
        Iterable<Memory.Source> roots = purpose.equals("whole") ? files.values() : sources.subList(0, 1);
        boolean reuses = purpose.equals("variant") && layout.equals(reusableFor);
        if (!reuses) {
            reusableFor = null;
            pool = new JavacTaskPool(1);
            pooledMemory = new Memory(disk, List.of());
        }
        Memory memory = reuses ? pooledMemory : new Memory(disk, sources);
        memory.outputs.clear();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        JavacTaskPool.Worker<Boolean> job = task -> run(task, memory, sources.get(0).path);
        Writer quiet = Writer.nullWriter();
        boolean compiled;
        try {
            compiled = reuses
                    ? pool.getTask(quiet, memory, diagnostics, options, null, files.values(), job)
                    : job.withTask((JavacTask) javac.getTask(
                            quiet, memory, diagnostics, options, null, roots));
        } catch (RuntimeException | VirtualMachineError crash) {
            compiled = false;
        }
        // A used javac does not search the source path again, so it is given every file.
        if (compiled && memory.compiledPaths().equals(files.keySet())) {
            reusableFor = layout;
        }
        report(compiled, diagnostics.getDiagnostics(), memory.outputs);
    }

    private static boolean run(JavacTask task, Memory memory, String path) {
        Initializers initializers = new Initializers(task);
        boolean compiled = task.call();
        if (initializers.areConstant) {
            memory.outputs.add(new Memory.Compiled(Program.CONSTANT_INITIALIZERS, path));
        }
        return compiled;
    }

    private void report(boolean compiled, List<Diagnostic<? extends JavaFileObject>> problems,
            List<Memory.Compiled> outputs) throws IOException {
        boolean explained = false;
        for (Diagnostic<? extends JavaFileObject> problem : problems) {
            if (problem.getKind() == Diagnostic.Kind.ERROR) {
                explained = true;
                send(problem);
            }
        }
        if (compiled) {
            for (Memory.Compiled output : outputs) {
                byte[] code = output.code.toByteArray();
                if (code.length > 0) {
                    code = new ClassFile(code).redirect(Clock.class, Clock.CALLS).toBytes();
                }
                link.send("class", Link.toHex(output.className), Link.toHex(output.sourcePath),
                        HexFormat.of().formatHex(code));
            }
        }
        link.send("end", compiled || explained ? "done" : "overwhelmed");
    }

    private void send(Diagnostic<? extends JavaFileObject> problem) {
        String text = problem.getMessage(Locale.ROOT);
        String path = problem.getSource() instanceof Memory.Source source ? source.path : "";
        link.send("error", Link.toHex(path), Long.toString(problem.getLineNumber()),
                Long.toString(problem.getColumnNumber()),
                Link.toHex(Link.shortened(text, MAX_TEXT)));
    }
}
