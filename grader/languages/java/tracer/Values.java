package gradertrace;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Writes a variable's value as JSON. It calls none of the student's code. */
final class Values {
    private static final int MAX_ELEMENTS = 400;
    private static final int MAX_ROWS = 24;

    static boolean isPlain(Object value) {
        return value == null || value instanceof Number || value instanceof Boolean
                || value instanceof String || value instanceof Character || value instanceof Enum
                || value instanceof Proxy;
    }

    static StringBuilder write(StringBuilder out, Object value, int depth) {
        if (value == null || value instanceof Boolean || value instanceof Integer) {
            return out.append(value);
        } else if (value instanceof Number) {
            long thousandths = Math.round(1000 * ((Number) value).doubleValue());
            return thousandths % 1000 == 0 ? out.append(thousandths / 1000) : out.append(thousandths / 1e3);
        } else if (value instanceof Enum) {
            return quote(out, ((Enum<?>) value).name());
        } else if (value instanceof CharSequence || value instanceof Character) {
            return quote(out, value.toString());
        } else if (depth == 0 || value instanceof Proxy) {
            return quote(out, "\u2026");
        } else if (value instanceof Set || value instanceof Map) {
            return entries(out, value, depth);
        } else if (value instanceof Collection) {
            return elements(out, ((Collection<?>) value).toArray(), depth);
        }
        return value.getClass().isArray() ? elements(out, value, depth) : fields(out, value, depth);
    }

    private static StringBuilder elements(StringBuilder out, Object array, int depth) {
        boolean isGrid = array.getClass().getComponentType().isArray();
        int length = Math.min(Array.getLength(array), isGrid || depth < 3 ? MAX_ROWS : MAX_ELEMENTS);
        out.append('[');
        for (int i = 0; i < length; i++) {
            write(out, Array.get(array, i), depth - 1).append(',');
        }
        return close(out, ']');
    }

    private static StringBuilder entries(StringBuilder out, Object value, int depth) {
        boolean isMap = value instanceof Map;
        int left = MAX_ELEMENTS;
        out.append('{');
        for (Object each : isMap ? ((Map<?, ?>) value).entrySet() : (Set<?>) value) {
            Object key = isMap ? ((Map.Entry<?, ?>) each).getKey() : each;
            quote(out, write(new StringBuilder(), key, 1).toString()).append(':');
            write(out, isMap ? ((Map.Entry<?, ?>) each).getValue() : true, depth - 1).append(',');
            if (--left == 0) {
                break;
            }
        }
        return close(out, '}');
    }

    private static StringBuilder fields(StringBuilder out, Object value, int depth) {
        out.append('{');
        for (Map.Entry<String, Object> field : fieldsOf(value).entrySet()) {
            write(quote(out, "." + field.getKey()).append(':'), field.getValue(), depth - 1).append(',');
        }
        return close(out, '}');
    }

    private static Map<String, Object> fieldsOf(Object value) {
        boolean isOwn = value.getClass().getClassLoader() == Values.class.getClassLoader();
        Map<String, Object> found = new LinkedHashMap<>();
        for (Field field : isOwn ? value.getClass().getDeclaredFields() : value.getClass().getFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                try {
                    field.setAccessible(true);
                    found.put(field.getName(), field.get(value));
                } catch (ReflectiveOperationException | RuntimeException closed) {
                    // The JDK keeps this field to itself.
                }
            }
        }
        return found;
    }

    /** In Java's notation, and cut off after about {@code room} characters. */
    static String text(Object value, int room) {
        if (value instanceof CharSequence || value instanceof Character) {
            String all = value.toString(), mark = value instanceof Character ? "'" : "\"";
            String kept = all.length() > room ? all.substring(0, room) + "\u2026" : all;
            return mark + kept.replace("\n", "\\n").replace("\0", "\\0") + mark;
        } else if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        } else if (isPlain(value)) {
            return value instanceof Proxy ? "\u2026" : String.valueOf(value);
        } else if (value instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            return text(entry.getKey(), room) + "=" + text(entry.getValue(), room);
        }
        boolean isList = value instanceof Collection, isArray = value.getClass().isArray();
        boolean hasFields = !(isList || isArray || value instanceof Map);
        Object parts = isArray ? value : isList ? ((Collection<?>) value).toArray()
                : (hasFields ? fieldsOf(value) : (Map<?, ?>) value).entrySet().toArray();
        if (hasFields && Array.getLength(parts) == 0) {
            return "\u2026";
        }
        StringBuilder out = new StringBuilder(isList ? "[" : "{");
        for (int i = 0; i < Array.getLength(parts); i++) {
            int left = room - out.append(i > 0 ? ", " : "").length();
            if (left <= 0) {
                out.append('\u2026');
                break;
            }
            String part = text(Array.get(parts, i), left);
            out.append(hasFields ? part.replaceFirst("^\"(.*?)\"", "$1") : part);
        }
        return out.append(isList ? ']' : '}').toString();
    }

    private static StringBuilder close(StringBuilder out, char bracket) {
        if (out.charAt(out.length() - 1) == ',') {
            out.setLength(out.length() - 1);
        }
        return out.append(bracket);
    }

    static StringBuilder quote(StringBuilder out, String text) {
        out.append('"');
        for (int i = 0; i < Math.min(text.length(), MAX_ELEMENTS); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == '\\') {
                out.append("\\u00").append(Character.forDigit(c >> 4, 16));
                c = Character.forDigit(c & 15, 16);
            }
            out.append(c);
        }
        return out.append('"');
    }
}
