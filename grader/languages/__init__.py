"""How to find, build and start a hand-in. A language launches nothing itself."""
