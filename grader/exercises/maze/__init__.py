"""The built-in assignment: an Explorer maps a maze by Trémaux's method."""
