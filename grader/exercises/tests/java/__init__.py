"""Runs a course's JUnit tests on a hand-in, in one JVM in which the two are kept apart."""
