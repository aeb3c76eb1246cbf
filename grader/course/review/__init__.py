"""`grade review`: a local web app in which tutors mark hand-ins."""
