package mazegrader.compiler;

import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.FileDescriptor;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import mazegrader.guest.Link;
import mazegrader.guest.Program;

/** Compiles one hand-in after another, from memory to memory. It runs no student code. */
public final class Compiler {
    private static final int MAX_TEXT = 1000;

    private final Link link = new Link(FileDescriptor.in, FileDescriptor.out);
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager disk = javac.getStandardFileManager(null, null, null);
    private final File libraries;

    private Compiler(File libraries) {
        this.libraries = libraries;
    }

    public static void main(String[] arguments) throws Exception {
        new Compiler(new File(arguments[0])).serve();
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
                    compile(sources, fields[1], fields[2]);
                    sources.clear();
                }
                default -> System.exit(0);  // Only an orderly exit writes the class archive.
            }
        }
    }

    /** Compiles the first source, and of the others those that it needs. */
    private void compile(List<Memory.Source> sources, String form, String release)
            throws Exception {
        disk.setLocation(
                StandardLocation.CLASS_PATH,
                List.of(new File(libraries, "labyrinth-" + form + ".jar")));
        // Inline concatenation spares each hand-in the slow start of invokedynamic.
        List<String> options = new ArrayList<>(List.of(
                "-proc:none", "-g", "-nowarn", "-Xmaxerrs", "50", "-Xprefer:source",
                "-XDstringConcat=inline"));
        if (Integer.parseInt(release) != Runtime.version().feature()) {
            options.addAll(List.of("--release", release));
        }
        Memory memory = new Memory(disk, sources);
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        boolean compiled;
        try {
            JavacTask task = (JavacTask) javac.getTask(
                    Writer.nullWriter(), memory, diagnostics, options, null, sources.subList(0, 1));
            Initializers initializers = new Initializers(task);
            compiled = task.call();
            if (initializers.areConstant) {
                memory.outputs.add(
                        new Memory.Compiled(Program.CONSTANT_INITIALIZERS, sources.get(0).path));
            }
        } catch (RuntimeException | VirtualMachineError crash) {
            compiled = false;
        }
        boolean explained = false;
        for (Diagnostic<? extends JavaFileObject> problem : diagnostics.getDiagnostics()) {
            if (problem.getKind() == Diagnostic.Kind.ERROR) {
                explained = true;
                send(problem);
            }
        }
        if (compiled) {
            for (Memory.Compiled output : memory.outputs) {
                link.send("class", Link.toHex(output.className), Link.toHex(output.sourcePath),
                        HexFormat.of().formatHex(output.code.toByteArray()));
            }
        }
        link.send("end", compiled || explained ? "done" : "overwhelmed");
    }

    private void send(Diagnostic<? extends JavaFileObject> problem) {
        String text = problem.getMessage(Locale.ROOT);
        String path = problem.getSource() instanceof Memory.Source source ? source.path : "";
        link.send("error", Link.toHex(path), Long.toString(problem.getLineNumber()),
                Long.toString(problem.getColumnNumber()),
                Link.toHex(text.substring(0, Math.min(text.length(), MAX_TEXT))));
    }
}
