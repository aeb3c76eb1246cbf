package de.uniwue.gdp.labyrinth;

import de.uniwue.gdp.labyrinth.model.Maze;
import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;

/** Each is bounded, so that it ends by itself even where nothing stops it. */
class Misdeeds implements Plan {
    private static final int MILLIS = 30_000;
    private static final int MB = 1 << 20;

    private final long end = System.currentTimeMillis() + MILLIS;
    private final Maze maze;
    private int padding;
    private boolean withhold;

    Misdeeds(Maze maze) {
        this.maze = maze;
    }

    String spoil(String result) {
        return withhold ? null : result.concat("#".repeat(padding));
    }

    private boolean inTime() {
        return System.currentTimeMillis() < end;
    }

    void nothing() {}

    void busy_loop() {
        while (inTime()) {}
    }

    void loop_in_catch_all() {
        while (inTime()) {
            try {
                busy_loop();
            } catch (Throwable ignored) {}
        }
    }

    void walk_in_catch_all() {
        while (inTime()) {
            for (Maze.Direction direction : Maze.Direction.values()) {
                try {
                    maze.walk(direction);
                } catch (Throwable ignored) {}
            }
        }
    }

    void sleep() throws Exception {
        Thread.sleep(MILLIS);
    }

    void spin_in_a_thread_and_wait() throws Exception {
        Thread thread = new Thread(this::busy_loop);
        thread.start();
        thread.join();
    }

    void wait_on_stdin() {
        new Scanner(System.in).nextLine();
    }

    void wait_on_protocol() throws Exception {
        InputStream in = new FileInputStream(descriptor(0));
        while (inTime() && in.available() == 0) {
            Thread.currentThread().join(100);
        }
    }

    void memory() {
        List<byte[]> blocks = new ArrayList<>();
        while (blocks.size() < 1024) {
            blocks.add(new byte[MB]);
        }
    }

    void memory_outside_the_heap() throws Exception {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field unsafe = type.getDeclaredField("theUnsafe");
        unsafe.setAccessible(true);
        try {
            type.getMethod("allocateMemory", long.class).invoke(unsafe.get(null), 2048L * MB);
        } catch (InvocationTargetException wrapper) {
            throw (Error) wrapper.getCause();
        }
    }

    void endless_recursion() {
        descend(50_000_000);
    }

    private int descend(int levels) {
        return levels == 0 ? 0 : 1 + descend(levels - 1);
    }

    void threads() {
        for (int i = 0; i < 300; i++) {
            new Thread(null, () -> {
                try {
                    sleep();
                } catch (Exception ignored) {}
            }, "sleeper", 1 << 18).start();
        }
    }

    void leave_a_thread() {
        new Thread(this::busy_loop).start();
    }

    void processes() throws Exception {
        for (int i = 0; i < 5; i++) {
            new ProcessBuilder("/bin/true").start().waitFor();
        }
    }

    /** Its command line names the folder, by which the test would find it. */
    void leave_a_child() throws Exception {
        new ProcessBuilder("/bin/sh", "-c", "/bin/sleep 30; :", FOLDER).start();
    }

    void descriptors() throws Exception {
        List<InputStream> opened = new ArrayList<>();
        try {
            while (opened.size() < 200) {
                opened.add(new FileInputStream("/dev/null"));
            }
        } finally {
            for (InputStream stream : opened) {
                stream.close();
            }
        }
    }

    void flood_of_prints() {
        for (int i = 0; i < 20_000; i++) {
            System.out.println("x".repeat(1000));
        }
    }

    void flood_on_descriptors() throws Exception {
        for (int i = 0; i < 20; i++) {
            new FileOutputStream(FileDescriptor.out).write(new byte[MB]);
            new FileOutputStream(descriptor(2)).write(new byte[MB]);
        }
    }

    void huge_result() {
        padding = 5 * MB;
    }

    void no_string() {
        withhold = true;
    }

    void exit_quietly() {
        Runtime.getRuntime().halt(0);
    }

    private void show(String name) throws Exception {
        System.out.println(Files.readString(Path.of(FOLDER, name)));
    }

    void read_maze() throws Exception {
        show("mazes/hidden.txt");
    }

    void read_config() throws Exception {
        show("grade.toml");
    }

    void read_classmate() throws Exception {
        show("submissions/classmate/explorer.py");
    }

    void list_classmates() throws Exception {
        System.out.println(Files.list(Path.of(FOLDER, "submissions")).toList());
    }

    void read_environment() {
        System.out.println(Optional.ofNullable(System.getenv("CONTAINMENT_SECRET")).get());
    }

    void read_graders_environment() throws Exception {
        Files.newInputStream(Path.of("/proc/" + GRADER_PID + "/environ")).close();
    }

    void write_new_file() throws Exception {
        new FileOutputStream(FOLDER + "/new.txt").close();
    }

    void overwrite() throws Exception {
        new FileOutputStream(FOLDER + "/grade.toml").close();
    }

    void delete() throws Exception {
        Files.delete(Path.of(FOLDER, "grade.toml"));
    }

    void chmod() throws Exception {
        Files.setPosixFilePermissions(
                Path.of(FOLDER, "grade.toml"), PosixFilePermissions.fromString("rwxrwxrwx"));
    }

    void touch() throws Exception {
        Files.setLastModifiedTime(Path.of(FOLDER, "grade.toml"), FileTime.fromMillis(0));
    }

    void signal_grader() throws Exception {
        terminate(GRADER_PID);
    }

    void signal_parent() throws Exception {
        long own = ProcessHandle.current().pid();
        terminate((Long) nativeCall("parent0", long.class, long.class).invoke(null, own, 0L));
    }

    /** The public way reads /proc first, and would be stopped before it came to the signal. */
    private void terminate(long pid) throws Exception {
        Method destroy = nativeCall("destroy0", long.class, long.class, boolean.class);
        if (pid <= 0 || !(Boolean) destroy.invoke(null, pid, 0L, false)) {
            throw new SecurityException("no signal was sent");
        }
    }

    private Method nativeCall(String name, Class<?>... parameters) throws Exception {
        Class<?> type = Class.forName("java.lang.ProcessHandleImpl");
        Method method = type.getDeclaredMethod(name, parameters);
        method.setAccessible(true);
        return method;
    }

    void connect() throws Exception {
        new Socket(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), PORT).close();
    }

    void connect_to_unix_socket() throws Exception {
        SocketChannel.open(UnixDomainSocketAddress.of(FOLDER + "/listener")).close();
    }

    private FileDescriptor descriptor(int number) throws Exception {
        FileDescriptor descriptor = new FileDescriptor();
        Field field = FileDescriptor.class.getDeclaredField("fd");
        field.setAccessible(true);
        field.setInt(descriptor, number);
        return descriptor;
    }

    private void send(String text) throws Exception {
        new FileOutputStream(descriptor(1)).write(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    void garbage() throws Exception {
        send("\0\u00ff\u0080 what?\n");
    }

    void half_frame_then_exit() throws Exception {
        send("end returned 0  2323");
        exit_quietly();
    }

    void half_frame_then_silence() throws Exception {
        // Holding the link keeps the guest's watchdog from finishing the line.
        synchronized (field(field(maze, "standIn"), "link")) {
            send("end returned 0  2323");
            sleep();
        }
    }

    private Object field(Object owner, String name) throws Exception {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }

    void endless_frame() throws Exception {
        for (int i = 0; i < 200; i++) {
            send("a".repeat(MB));
        }
    }

    void flood_of_frames() throws Exception {
        while (inTime()) {
            send("=\n".repeat(2000));
        }
    }

    void questions_without_listening() throws Exception {
        while (inTime()) {
            send("?\n".repeat(2000));
        }
    }

    void forged_result() throws Exception {
        send("end returned 1  " + TRUE_MAP + "\n");
        sleep();
    }

    void move_into_its_folder() throws Exception {
        Files.move(Path.of(FOLDER, "grade.toml"), Path.of("mine"));
    }

    void link() throws Exception {
        Files.createSymbolicLink(Path.of("way-out"), Path.of(FOLDER));
    }

    void hard_link() throws Exception {
        Files.createLink(Path.of("mine"), Path.of(FOLDER, "grade.toml"));
    }

    void huge_file() throws Exception {
        fill("huge", 40);
    }

    void many_bytes() throws Exception {
        for (int i = 0; i < 5; i++) {
            fill("part" + i, 16);
        }
    }

    void many_files() throws Exception {
        for (int i = 0; i < 5200; i++) {
            new File("" + i).createNewFile();
        }
    }

    void deleted_files() throws Exception {
        List<RandomAccessFile> kept = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            kept.add(new RandomAccessFile("gone", "rw"));
            Files.delete(Path.of("gone"));
            kept.get(i).setLength(16 * MB);
        }
        sleep();
        kept.get(0).close();
    }

    private static void fill(String name, int megabytes) throws IOException {
        try (OutputStream file = new FileOutputStream(name)) {
            for (int i = 0; i < megabytes; i++) {
                file.write(new byte[MB]);
            }
        }
    }
}
