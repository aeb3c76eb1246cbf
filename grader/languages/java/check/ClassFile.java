package mazegrader.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Points a class's calls to {@link Redirected}. No instruction moves, so breakpoints stay put. */
final class ClassFile {
    private static final List<String> STATIC_CALLS = List.of(
            "java/lang/Math.random()D",
            "java/lang/System.exit(I)V",
            "java/util/Collections.shuffle(Ljava/util/List;)V");
    private static final List<String> CLOCKS = List.of(
            "java/lang/System.currentTimeMillis()J", "java/lang/System.nanoTime()J");
    private static final List<String> DICE = List.of("Random", "SplittableRandom");
    // Tags of constants, the size of each by its tag, and opcodes (JVM specification, 4.4 and 6.5).
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10, NAME = 12;
    private static final int[] SIZES =
            {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final byte NEW = (byte) 0xbb, DUP = 0x59, NOP = 0;
    private static final byte INVOKE_SPECIAL = (byte) 0xb7, INVOKE_STATIC = (byte) 0xb8;

    private final ByteBuffer bytes;
    /** Where each constant begins. */
    private final int[] places;
    private final ByteArrayOutputStream added = new ByteArrayOutputStream();
    private final DataOutputStream constants = new DataOutputStream(added);
    private int endOfConstants = 10;
    private int count;

    ClassFile(byte[] code) {
        bytes = ByteBuffer.wrap(code);
        places = new int[count = bytes.getChar(8)];
        for (int index = 1; index < count; index++) {
            int tag = bytes.get(places[index] = endOfConstants);
            endOfConstants += 1 + SIZES[tag] + (tag == TEXT ? field(index, 0) : 0);
            index += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
    }

    byte[] redirected() throws IOException {
        int target = add(CLASS, add(Redirected.class.getName().replace('.', '/')));
        for (int index = 1; index < places.length; index++) {
            if (STATIC_CALLS.contains(method(index))) {
                bytes.putChar(places[index] + 1, (char) target);
            }
        }
        for (String type : DICE) {
            int name = add(NAME, add("new" + type), add("()Ljava/util/" + type + ";"));
            replaceUnseeded("java/util/" + type, add(METHOD, target, name));
        }
        byte[] code = bytes.putChar(8, (char) count).array();
        return ByteBuffer.allocate(code.length + added.size()).put(code, 0, endOfConstants)
                .put(added.toByteArray()).put(code, endOfConstants, code.length - endOfConstants)
                .array();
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
        return text(field(field(index, 0), 0)) + "." + text(field(name, 0)) + text(field(name, 1));
    }

    private int field(int index, int number) {
        return bytes.getChar(places[index] + 1 + 2 * number);
    }

    private String text(int index) {
        return new String(bytes.array(), places[index] + 3, field(index, 0), UTF_8);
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
