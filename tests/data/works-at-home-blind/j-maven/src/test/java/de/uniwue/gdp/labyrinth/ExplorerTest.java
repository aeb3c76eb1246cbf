package de.uniwue.gdp.labyrinth;

import org.junit.jupiter.api.Test;

class ExplorerTest {
    @Test void creates() { new Explorer(); }
}
