"""The embedded Linux sandbox: Landlock, seccomp and resource limits."""
