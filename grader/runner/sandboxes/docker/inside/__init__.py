"""What is built into the sandbox image and runs there, with no part of the grader."""
