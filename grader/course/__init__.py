"""What the course decides about hand-ins: roster, deadline and overrides."""
