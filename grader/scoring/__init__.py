"""The rules and the score, as pure functions of maze and run."""
