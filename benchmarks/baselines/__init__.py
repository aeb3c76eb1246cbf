"""The usual ways to grade this assignment, without any sandbox or report."""
