"""Reading and writing maze files."""
