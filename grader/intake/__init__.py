"""From a folder or an LMS download to hand-ins."""
