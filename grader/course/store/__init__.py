"""What a run leaves for the next: recorded runs, results and each student's history."""
