"""The students' side: the kit, the self-check and the pytest plugin."""
