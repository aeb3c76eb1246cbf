"""The slips that beginners make in any Java exercise: edits that undo them, and names."""
