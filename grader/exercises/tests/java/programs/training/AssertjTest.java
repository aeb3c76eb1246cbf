package tests;

import static org.assertj.core.api.Assertions.*;

import hand_in.Sample;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AssertjTest {
    @Test
    void fails() {
        assertThatExceptionOfType(NullPointerException.class).isThrownBy(() -> Sample.words(null));
        assertThat(Sample.words("b a")).containsExactly("a", "b");
        assertThat(Map.of(1, 2)).isNotEmpty();
        assertThat(new int[] {1}).containsExactly(1);
        assertThat(true).isTrue();
        assertThat(1.0).isEqualTo(1.0);
        assertThat(1L).isEqualTo(1L);
        assertThat(1).isEqualTo(1);
        assertThat("a").isEqualTo("b");
    }
}
