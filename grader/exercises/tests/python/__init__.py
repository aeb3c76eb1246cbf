"""pytest and unittest files, run by real pytest while the hand-in is a remote object."""
