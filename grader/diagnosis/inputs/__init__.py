"""Further inputs of the kind that a task's tests have: smaller ones, and others."""
