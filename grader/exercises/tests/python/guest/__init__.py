"""The program that holds the hand-in, inside its sandbox."""
