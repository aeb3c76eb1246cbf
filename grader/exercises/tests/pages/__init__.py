"""What a page shows of a task's tests."""
