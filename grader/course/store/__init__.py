"""What a run leaves for the next: runs, results, evidence and each student's history."""
