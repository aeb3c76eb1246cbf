package mazegrader.guest;

import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.Random;
import jdk.internal.misc.Unsafe;

/** Reaches into the JDK, which the jar's manifest allows, to make every run the same. */
public final class Platform {
    private static RandomAccessFile nullDevice;

    /** Moves the protocol off the standard descriptors, where student code would disturb it. */
    public static Link takeOverStreams() throws IOException, ReflectiveOperationException {
        nullDevice = new RandomAccessFile(File.separatorChar == '/' ? "/dev/null" : "NUL", "rw");
        FileDescriptor in = new FileDescriptor();
        FileDescriptor out = new FileDescriptor();
        for (String name : new String[] {"fd", "handle"}) {
            Field field = opened(FileDescriptor.class, name);
            field.set(in, field.get(FileDescriptor.in));
            field.set(out, field.get(FileDescriptor.out));
            Object nowhere = field.get(nullDevice.getFD());
            field.set(FileDescriptor.in, nowhere);
            field.set(FileDescriptor.out, nowhere);
            field.set(FileDescriptor.err, nowhere);
        }
        return new Link(in, out);
    }

    /** Set.of() and Map.of() iterate in an order that the JDK draws at each start. */
    public static void fixImmutableOrder() {
        try {
            Unsafe unsafe = Unsafe.getUnsafe();
            Class<?> owner = Class.forName("java.util.ImmutableCollections");
            unsafe.putLong(owner, unsafe.staticFieldOffset(owner.getDeclaredField("SALT32L")), 0);
            unsafe.putBoolean(
                    owner, unsafe.staticFieldOffset(owner.getDeclaredField("REVERSE")), false);
        } catch (ReflectiveOperationException otherJdk) {
            // Then only a tie-break may vary, which costs a correct program nothing.
        }
    }

    /** Seeds Math.random() and Collections.shuffle(). `new Random()` is seeded when compiled. */
    public static void reseed(long seed) throws ReflectiveOperationException {
        Class<?> holder = Class.forName("java.lang.Math$RandomNumberGeneratorHolder");
        ((Random) opened(holder, "randomNumberGenerator").get(null)).setSeed(seed);
        opened(Collections.class, "r").set(null, new Random(seed));
    }

    private static Field opened(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
