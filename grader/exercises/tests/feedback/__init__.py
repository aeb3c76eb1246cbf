"""What a failing task gets beside its points: a small input, places, a debugger and a fix."""
