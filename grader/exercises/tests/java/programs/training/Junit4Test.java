package tests;

import static org.junit.Assert.*;

import hand_in.Sample;
import org.junit.*;

public class Junit4Test {
    @Before
    public void prepare() {}

    @Test(timeout = 9000)
    public void fails() {
        assertEquals("b", Sample.words("b a").get(0));
    }
}
