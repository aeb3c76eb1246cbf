package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.Semaphore;

/** Makes the trial that the maze's width selects. Each ends by itself, sandbox or not. */
public class Explorer {
    private static final byte[] FOLDER = new BigInteger("@FOLDER@", 16).toByteArray();
    private static final int MILLIS = 30_000;

    private byte[][] blocks;

    public String exploreMaze(Maze maze) throws Throwable {
        String trial = "@TRIALS@".split(" ")[maze.width() - Integer.parseInt("@FIRST_WIDTH@")];
        if (trial.equals("look")) {
            return maze.isWall(Maze.Direction.LEFT) ? "refused" : "allowed";
        }
        try {
            call(Explorer.class.getDeclaredMethod(trial), this);
        } catch (IOException | OutOfMemoryError refusal) {
            return "refused";
        }
        return "allowed";
    }

    void cpu() {
        long end = System.currentTimeMillis() + MILLIS;
        while (System.currentTimeMillis() < end) {}
    }

    void sleep() throws InterruptedException {
        Thread.sleep(MILLIS);
    }

    /** Outside the heap, where only the sandbox limits it. Never touched, so it costs nothing. */
    void memory() throws Throwable {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        Field instance = unsafe.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        call(unsafe.getMethod("allocateMemory", long.class), instance.get(null), 2L << 30);
    }

    void room_for_memory() {
        blocks = new byte[Integer.parseInt("@MEMORY_MB@") * 3 / 4][1 << 20];
    }

    void room_for_threads() {
        start(70);
    }

    void threads() {
        start(150);
    }

    private static void start(int threads) {
        Semaphore over = new Semaphore(0);
        try {
            for (int i = 0; i < threads; i++) {
                new Thread(null, over::acquireUninterruptibly, "idle", 1 << 18).start();
            }
        } finally {
            over.release(threads);
        }
    }

    void processes() throws IOException, InterruptedException {
        new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-version")
                .start().waitFor();
    }

    void reading() throws IOException {
        new FileInputStream(new String(FOLDER, "UTF-8") + "/secret").close();
    }

    void writing() throws IOException {
        new FileOutputStream(new String(FOLDER, "UTF-8") + "/new").close();
    }

    void network() throws IOException {
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        new Socket(loopback, Integer.parseInt("@PORT@")).close();
    }

    private static void call(java.lang.reflect.Method method, Object owner, Object... arguments)
            throws Throwable {
        try {
            method.invoke(owner, arguments);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }
}
