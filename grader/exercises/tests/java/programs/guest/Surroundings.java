package mazegrader.junit;

import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** The JVM's settings that a program can change, as they were at the start. */
final class Surroundings {
    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();

    void restore() {
        System.setProperties((Properties) properties.clone());
        Locale.setDefault(locale);
        TimeZone.setDefault(null);
        Thread.setDefaultUncaughtExceptionHandler(null);
    }
}
