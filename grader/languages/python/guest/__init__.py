"""The Python guest. It starts once per hand-in, so it avoids slow imports such as `typing`."""
