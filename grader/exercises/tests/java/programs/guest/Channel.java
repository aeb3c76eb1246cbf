package mazegrader.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import mazegrader.guest.Link;

/**
 * Messages that a hand-in can neither read nor write, though it may open the pipes by way of /proc.
 * The key is the referee's first line, sent before any student code runs. See channel.py.
 */
final class Channel {
    private static final byte FROM_REFEREE = 0, FROM_GUEST = 1, STREAM = 0, TAG = 1;

    final Link link;
    /** Made now, since a hand-in can install providers of its own. */
    private final MessageDigest digest = MessageDigest.getInstance("SHA-512");
    private final byte[] key;
    private final long[] counts = new long[2];

    Channel(Link link) throws NoSuchAlgorithmException {
        this.link = link;
        key = HexFormat.of().parseHex(link.receive()[0]);
    }

    static String text(byte[] field) {
        return new String(field, UTF_8);
    }

    List<byte[]> receive() {
        String[] line = link.receive();
        byte[] data = HexFormat.of().parseHex(line[1]);
        synchronized (this) {
            if (!MessageDigest.isEqual(tag(FROM_REFEREE, data), HexFormat.of().parseHex(line[0]))) {
                Runtime.getRuntime().halt(70);
            }
            mask(FROM_REFEREE, data);
            counts[FROM_REFEREE]++;
        }
        List<byte[]> fields = new ArrayList<>();
        for (ByteBuffer rest = ByteBuffer.wrap(data); rest.hasRemaining();) {
            byte[] field = new byte[rest.getInt()];
            rest.get(field);
            fields.add(field);
        }
        return fields;
    }

    synchronized void send(String... fields) {
        List<byte[]> encoded = new ArrayList<>();
        int size = 0;
        for (String field : fields) {
            encoded.add(field.getBytes(UTF_8));
            size += 4 + encoded.get(encoded.size() - 1).length;
        }
        ByteBuffer message = ByteBuffer.allocate(size);
        for (byte[] field : encoded) {
            message.putInt(field.length).put(field);
        }
        byte[] data = message.array();
        mask(FROM_GUEST, data);
        link.send(HexFormat.of().formatHex(tag(FROM_GUEST, data)), HexFormat.of().formatHex(data));
        counts[FROM_GUEST]++;
    }

    private byte[] tag(byte sender, byte[] data) {
        begin(sender, TAG, data.length);
        return digest.digest(data);
    }

    private void mask(byte sender, byte[] data) {
        for (int start = 0; start < data.length; start += 64) {
            begin(sender, STREAM, start);
            byte[] stream = digest.digest();
            for (int i = start; i < Math.min(start + 64, data.length); i++) {
                data[i] ^= stream[i - start];
            }
        }
    }

    private void begin(byte sender, byte purpose, int number) {
        digest.reset();
        digest.update(key);
        digest.update(
                ByteBuffer.allocate(14).put(sender).put(purpose).putLong(counts[sender]).putInt(number)
                        .array());
    }
}
