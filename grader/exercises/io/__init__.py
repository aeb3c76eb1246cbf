"""Programs that read standard input and print: NAME.in, and NAME.ans or NAME.out."""
