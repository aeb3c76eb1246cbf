"""The trusted side of the protocol: it owns the maze and records the run."""
