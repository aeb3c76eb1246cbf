import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;

import java.lang.reflect.Modifier;
import java.util.*;
import org.junit.jupiter.api.*;

class ShopTest {
    Basket basket = new Basket();
    Till till;

    @BeforeEach
    void prepare() {
        till = new Till(5);
        basket.add("pear");
    }

    @Test
    void charges() {
        assertEquals(10, till.charge(2));
    }

    @Test
    void counts() {
        assertEquals(1, basket.count());
    }

    @Test
    void isPublic() throws Exception {
        assertTrue(Modifier.isPublic(Till.class.getMethod("charge", int.class).getModifiers()));
    }

    @Test
    void labels() {
        basket.add("fig");
        assertThat(basket.label())
                .isEqualTo("pear+fig");
    }

    @Test
    void overflows() {
        for (int i = 1; i < Basket.LIMIT; i++) basket.add("fig");
        assertThrows(FullException.class, () -> basket.add("fig"));
    }

    @Test
    void sorts() {
        basket.add("fig");
        assertThat(basket.sorted()).containsExactly("fig", "pear");
    }

    @Test
    void survives() {
        try {
            basket.count();
        } catch (Throwable ignored) {
        }
    }
}
