"""What all tables of grade.toml have in common."""

import msgspec


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt key is an error, so that it cannot silently leave a default in force.

    A ValueError from `__post_init__` reaches the user with the file and the table named.
    """
