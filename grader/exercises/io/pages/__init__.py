"""What a page shows of a program's input and output."""
