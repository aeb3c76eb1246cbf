"""The test fills these in, with nothing but what it has made itself."""

MISDEED = "@MISDEED@"
ON_WIDTH = "@ON_WIDTH@"
FOLDER = "@FOLDER@"
PORT = "@PORT@"
GRADER_PID = "@GRADER_PID@"
TRUE_MAP = "@TRUE_MAP@"
