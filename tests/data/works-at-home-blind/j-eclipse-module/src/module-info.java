module blatt5 {
    requires labyrinth;
    requires java.logging;
}
