package words;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.Assert.assertEquals;

import org.junit.*;
import org.junit.experimental.runners.Enclosed;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Enclosed.class)
public class FourTest {
    public static class Plain {
        @Test
        public void matches() {
            assertThat(Text.twice("a").length(), is(2));
        }

        @Test(expected = NullPointerException.class)
        public void throwing() {
            Text.twice("a").concat(null);
        }

        @Test(timeout = 200)
        public void timed() {
            Text.slow();
        }

        @Test
        @Ignore
        public void ignored() {}
    }

    @RunWith(Parameterized.class)
    public static class Rows {
        @Parameterized.Parameter
        public String doubled;

        @Parameterized.Parameters(name = "{0}")
        public static Object[] rows() {
            return new Object[] {Text.twice("a"), Text.twice("bc")};
        }

        @Test
        public void even() {
            assertEquals(0, doubled.length() % 2);
        }
    }
}
