"""A whole class: grading it, storing it, the course's decisions, and publishing."""
