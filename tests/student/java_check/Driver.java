import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import javax.tools.ToolProvider;

/** Compiles and checks many projects in one JVM. A request is a line of fields between tabs. */
public class Driver {
    public static void main(String[] arguments) throws Exception {
        PrintStream answers = System.out;
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            String[] fields = line.split("\t");
            String[] rest = java.util.Arrays.copyOfRange(fields, 3, fields.length);
            ByteArrayOutputStream said = new ByteArrayOutputStream();
            System.setOut(new PrintStream(said, true, StandardCharsets.UTF_8));
            int status = fields[0].equals("javac")
                    ? ToolProvider.getSystemJavaCompiler().run(null, said, said, rest)
                    : fields[0].equals("awake") ? awake() : check(fields[1], fields[2], rest);
            answers.println(status + " " + HexFormat.of().formatHex(said.toByteArray()));
        }
        System.exit(0);
    }

    /** How many threads are still running a trial, once they have had time to come to rest. */
    private static int awake() throws InterruptedException {
        for (int tries = 1; true; tries++) {
            int count = 0;
            for (var each : Thread.getAllStackTraces().entrySet()) {
                boolean isTrial = java.util.Arrays.toString(each.getValue()).contains("Trial.run");
                count += isTrial && each.getKey().getState() == Thread.State.RUNNABLE ? 1 : 0;
            }
            if (count == 0 || tries == 100) {
                return count;
            }
            Thread.sleep(100);
        }
    }

    private static int check(String classes, String jar, String[] arguments) throws Exception {
        System.setProperty("java.class.path", classes);
        URL[] path = {Path.of(classes).toUri().toURL(), Path.of(jar).toUri().toURL()};
        ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
        return (Integer) loader.loadClass("mazegrader.check.SelfCheck")
                .getMethod("run", String[].class).invoke(null, (Object) arguments);
    }
}
