"""Rules on what a task may use. An inspector for each language reads hand-ins in the sandbox."""
