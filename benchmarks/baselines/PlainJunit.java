import java.io.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.*;
import java.util.*;
import javax.tools.ToolProvider;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/** For each folder named on standard input: javac, then JUnit's own launcher, in one warm JVM. */
public class PlainJunit {
    public static void main(String[] arguments) throws Exception {
        PrintStream report = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        for (Scanner in = new Scanner(System.in); in.hasNextLine(); report.println("end")) {
            Path folder = Path.of(in.nextLine());
            List<String> options = new ArrayList<>(List.of("-encoding", "UTF-8", "-d", folder.toString()));
            for (File file : folder.toFile().listFiles()) {
                options.add(file.toString());
            }
            String[] command = options.toArray(new String[0]);
            if (ToolProvider.getSystemJavaCompiler().run(null, System.out, System.out, command) == 0) {
                run(folder, report);
            }
        }
    }

    private static void run(Path folder, PrintStream report) throws IOException {
        Thread.currentThread().setContextClassLoader(new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, PlainJunit.class.getClassLoader()));
        LauncherDiscoveryRequest request = LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(folder))).build();
        LauncherFactory.create().execute(request, new TestExecutionListener() {
            @Override
            public void executionStarted(TestIdentifier node) {
                if (node.isTest()) {
                    report.println("STARTED " + node.getUniqueId());
                }
            }

            @Override
            public void executionFinished(TestIdentifier node, TestExecutionResult result) {
                if (node.isTest()) {
                    report.println(result.getStatus() + " " + node.getUniqueId());
                }
            }
        });
    }
}
