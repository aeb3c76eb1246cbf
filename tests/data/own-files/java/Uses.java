package de.uniwue.gdp.labyrinth;

import java.io.*;
import java.nio.file.*;
import java.util.logging.*;

/** Uses files in the ordinary ways, and throws if one fails or an earlier run has left anything. */
class Uses {
    static void files() {
        try {
            resources();
            reading();
            writing();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static void resources() throws IOException {
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        for (InputStream found : new InputStream[] {
                Uses.class.getResourceAsStream("/table.json"),
                Uses.class.getResourceAsStream("table.json"),
                context.getResourceAsStream("table.json"),
                ClassLoader.getSystemResourceAsStream("table.json")}) {
            expect("{\"north\": 1}", new String(found.readAllBytes()));
        }
    }

    private static void reading() throws IOException {
        expect(2, new File(".").list().length);
        expect("as handed in", Files.readString(Path.of("data/größe.txt")));
        try (RandomAccessFile file = new RandomAccessFile("data/größe.txt", "rw")) {
            file.setLength(2);
            file.getFD().sync();
        }
        expect("1.5", String.format("%.1f", 1.5));
    }

    private static void writing() throws IOException {
        Logger logger = Logger.getLogger("walk");
        logger.setUseParentHandlers(false);
        logger.addHandler(new FileHandler("run.log"));
        logger.info("once");
        expect(2, Files.readString(Path.of("run.log")).split("once").length);
        expect(true, new File("out/maps").mkdirs());
        try (PrintWriter file = new PrintWriter(new FileWriter("out/map.txt", true))) {
            file.print("map");
        }
        Files.copy(Path.of("out/map.txt"), Path.of("out/maps/copy"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.move(Path.of("out/maps/copy"), Path.of("moved"));
        Files.writeString(Path.of("moved"), "!", StandardOpenOption.APPEND);
        expect("map!", Files.readString(Path.of("moved")));
        expect(3L, Files.walk(Path.of("out")).count());
        File.createTempFile("map", ".txt").deleteOnExit();
        Files.delete(Files.createTempFile(Files.createTempDirectory("maps"), "map", ".txt"));
        Files.createFile(Path.of(System.getProperty("user.home"), "once"));
        Files.delete(Path.of("src/table.json"));
        System.out.println(new File("").getAbsolutePath().replace(File.separatorChar, '/'));
    }

    private static void expect(Object wanted, Object got) {
        if (!wanted.equals(got)) {
            throw new IllegalStateException(got + " is not " + wanted);
        }
    }
}
