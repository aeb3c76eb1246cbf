"""The program that holds the variants, inside its sandbox. It is never told what is expected."""
