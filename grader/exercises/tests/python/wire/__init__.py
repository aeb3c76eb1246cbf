"""How objects cross between the tests and the hand-in. Both sandboxed processes run this."""
