#!/usr/bin/env bash
# Grades /autograder/submission. Only the course's staff see what this prints.
set -u
cd /autograder || exit
export LC_ALL=C.UTF-8 JAVA_HOME=/opt/maze-grader/jdk MAZE_GRADER_CACHE=/opt/maze-grader/cache

# First the answer for a run that dies, for example for want of memory.
mkdir -p results
cp source/not-graded.json results/results.json
/opt/maze-grader/venv/bin/grade package evaluate gradescope source/course submission \
  >results/next.json && mv results/next.json results/results.json
exit 0
