package mazegrader.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Points a class's calls of the JDK elsewhere. No instruction moves, so breakpoints stay put. */
public final class ClassFile {
    private static final String THREAD = "java/lang/Thread";
    private static final List<String> CLOCKS = List.of(
            "java/lang/System.currentTimeMillis()J", "java/lang/System.nanoTime()J");
    private static final List<String> DICE = List.of("Random", "SplittableRandom");
    // Tags of constants, the size of each by its tag, and opcodes (JVM specification, 4.4 and 6.5).
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10, NAME = 12;
    private static final int[] SIZES =
            {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final byte NEW = (byte) 0xbb, DUP = 0x59, NOP = 0, INVOKE_VIRTUAL = (byte) 0xb6;
    private static final byte INVOKE_SPECIAL = (byte) 0xb7, INVOKE_STATIC = (byte) 0xb8;

    private final byte[] original;
    private final ByteBuffer bytes;
    /** Where each constant begins. */
    private final int[] places;
    private final ByteArrayOutputStream added = new ByteArrayOutputStream();
    private final DataOutputStream constants = new DataOutputStream(added);
    /** Where the instructions of each method begin and end. */
    private final List<int[]> bodies = new ArrayList<>();
    /** Each as its name and descriptor. */
    private final List<String> ownMethods = new ArrayList<>();
    private int endOfConstants = 10;
    private int count;

    public ClassFile(byte[] code) {
        original = code;
        bytes = ByteBuffer.wrap(code.clone());
        places = new int[count = bytes.getChar(8)];
        for (int index = 1; index < count; index++) {
            int tag = bytes.get(places[index] = endOfConstants);
            endOfConstants += 1 + SIZES[tag] + (tag == TEXT ? field(index, 0) : 0);
            index += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        int fields = endOfConstants + 8 + 2 * bytes.getChar(endOfConstants + 6);
        readMembers(readMembers(fields));
    }

    /** The calls are pairs: a method, as {@link #method} spells it, and its name in the target. */
    public ClassFile redirect(Class<?> target, String... calls) throws IOException {
        List<String> listed = List.of(calls);
        for (int index = 1; index < places.length; index++) {
            String call = method(index);
            int found = listed.indexOf(call);
            if (found < 0) {
                continue;
            }
            String name = calls[found + 1];
            String descriptor = call.substring(call.indexOf('('));
            if (call.startsWith("java/util/concurrent/TimeUnit.")) {  // The one that is not static.
                descriptor = "(Ljava/util/concurrent/TimeUnit;" + descriptor.substring(1);
                makeStatic(index, add(METHOD, add(target), add(NAME, add(name), add(descriptor))));
            } else {
                bytes.putChar(places[index] + 1, (char) add(target));
                bytes.putChar(places[index] + 3, (char) add(NAME, add(name), add(descriptor)));
            }
        }
        return this;
    }

    /** Makes `new Random()` a call of the target's newRandom(), and the like. */
    public ClassFile redirectUnseeded(Class<?> target) throws IOException {
        for (String type : DICE) {
            int name = add(NAME, add("new" + type), add("()Ljava/util/" + type + ";"));
            replaceUnseeded("java/util/" + type, add(METHOD, add(target), name));
        }
        return this;
    }

    /** The class as it was, if it has no room for the added constants. */
    public byte[] toBytes() {
        if (count > Character.MAX_VALUE) {
            return original;
        }
        byte[] code = bytes.putChar(8, (char) count).array();
        return ByteBuffer.allocate(code.length + added.size()).put(code, 0, endOfConstants)
                .put(added.toByteArray()).put(code, endOfConstants, code.length - endOfConstants)
                .array();
    }

    /** Reads the fields or the methods, and returns where they end. */
    private int readMembers(int at) {
        int members = bytes.getChar(at);
        for (at += 2; members > 0; members--) {
            ownMethods.add(text(bytes.getChar(at + 2)) + text(bytes.getChar(at + 4)));
            int attributes = bytes.getChar(at + 6);
            for (at += 8; attributes > 0; attributes--, at += 6 + bytes.getInt(at + 2)) {
                if (text(bytes.getChar(at)).equals("Code")) {
                    bodies.add(new int[] {at + 14, at + 14 + bytes.getInt(at + 10)});
                }
            }
        }
        return at;
    }

    private void makeStatic(int method, int replacement) {
        for (int[] body : bodies) {
            for (int at = body[0]; at + 3 <= body[1]; at++) {
                if (bytes.get(at) == INVOKE_VIRTUAL && bytes.getChar(at + 1) == method) {
                    bytes.put(at, INVOKE_STATIC).putChar(at + 1, (char) replacement);
                }
            }
        }
    }

    /** `new Random()` is: new, dup, perhaps a look at the clock, and the constructor. */
    private void replaceUnseeded(String type, int factory) {
        for (int at = endOfConstants; at + 10 < bytes.limit(); at++) {
            if (bytes.get(at) == NEW && bytes.get(at + 3) == DUP) {
                boolean byClock = CLOCKS.contains(call(at + 4, INVOKE_STATIC));
                int end = at + (byClock ? 10 : 7);
                String constructor = type + (byClock ? ".<init>(J)V" : ".<init>()V");
                if (call(end - 3, INVOKE_SPECIAL).equals(constructor)) {
                    bytes.put(at, INVOKE_STATIC).putChar(at + 1, (char) factory);
                    Arrays.fill(bytes.array(), at + 3, end, NOP);
                }
            }
        }
    }

    private String call(int at, byte opcode) {
        return bytes.get(at) == opcode ? method(bytes.getChar(at + 1)) : "";
    }

    /** Such as java/lang/Math.random()D. Empty if the class's own constant there is no method. */
    private String method(int index) {
        if (index >= places.length || places[index] == 0 || bytes.get(places[index]) != METHOD
                || field(index, 0) >= places.length) {
            return "";
        }
        int name = field(index, 1);
        String member = text(field(name, 0)) + text(field(name, 1));
        // A subclass of Thread calls the sleep() that it inherits under its own name.
        boolean isInherited = field(index, 0) == bytes.getChar(endOfConstants + 2)
                && text(field(bytes.getChar(endOfConstants + 4), 0)).equals(THREAD)
                && !ownMethods.contains(member);
        return (isInherited ? THREAD : text(field(field(index, 0), 0))) + "." + member;
    }

    private int field(int index, int number) {
        return bytes.getChar(places[index] + 1 + 2 * number);
    }

    private String text(int index) {
        return new String(bytes.array(), places[index] + 3, field(index, 0), UTF_8);
    }

    private int add(Class<?> type) throws IOException {
        return add(CLASS, add(type.getName().replace('.', '/')));
    }

    private int add(String text) throws IOException {
        constants.writeByte(TEXT);
        constants.writeUTF(text);
        return count++;
    }

    private int add(int tag, int... indices) throws IOException {
        constants.writeByte(tag);
        for (int index : indices) {
            constants.writeShort(index);
        }
        return count++;
    }
}
