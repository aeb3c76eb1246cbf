"""Starting a command under limits. A sandbox knows no language."""
