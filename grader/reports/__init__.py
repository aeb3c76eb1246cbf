"""Pages and files that explain the results."""
