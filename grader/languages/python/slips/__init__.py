"""The slips that beginners make in any Python exercise: edits that undo them, and names."""
