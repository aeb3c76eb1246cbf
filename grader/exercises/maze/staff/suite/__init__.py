"""From settings to the mazes that an assignment is graded on."""
