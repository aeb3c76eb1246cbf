"""The maze in each programming language: its library, its guest and its starter."""
