"""What no kit gets."""
