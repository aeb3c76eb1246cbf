"""Tables of students: rosters, worksheets and gradebooks."""
