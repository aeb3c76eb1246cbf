package mazegrader.junit;

import java.lang.annotation.Annotation;
import java.util.Arrays;

/**
 * The rows of a @CsvSource, as JUnit reads them. Anybody can read a class's annotations, and these
 * hold expected values, so the annotation has only a token for each text.
 */
public final class Tables {
    public static String[] value(Object source) throws ReflectiveOperationException {
        return Arrays.stream((String[]) element(source, "value")).map(Tables::text).toArray(String[]::new);
    }

    public static String textBlock(Object source) throws ReflectiveOperationException {
        return text((String) element(source, "textBlock"));
    }

    private static Object element(Object source, String name) throws ReflectiveOperationException {
        return ((Annotation) source).annotationType().getMethod(name).invoke(source);
    }

    private static String text(String token) {
        byte[] text = Guest.files("tables").get(token);
        return text == null ? token : Channel.text(text);
    }
}
