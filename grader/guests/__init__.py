"""The programs that run inside a sandbox. They need only their standard library."""
