"""The program that runs pytest, inside a sandbox of its own."""
