#!/bin/bash
# Written by `grade package vpl`. It holds the course's secrets: keep it from students.
# It grades now, and leaves a vpl_execution that only prints the result.
set -u
umask 077
tools=/opt/maze-grader

# A student may have uploaded these. Without them, the jail runs nothing after this script.
rm -rf vpl_execution vpl_wexecution vpl_webexecution
# This file holds the uploaded names unescaped, so running it would run them. The jail sources it
# before vpl_execution, and has to find it empty.
environment=$(cat vpl_environment.sh)
rm -f vpl_environment.sh && : >vpl_environment.sh || exit 0

# Writes a vpl_execution that prints standard input.
answer() {
  # shellcheck disable=SC2016
  { printf '#!/bin/sh\nexec tail -n +3 "$0"\n' && cat; } >vpl_execution
  chmod +x vpl_execution
}

answer <<'NOT_GRADED'
@NOT_GRADED@
NOT_GRADED

if [[ ! -x $tools/venv/bin/python ]]; then
  echo "This server lacks $tools. Its administrator has to run the package's server/setup.sh."
  exit 0
fi
# In the home folder, which VPL empties even after a time-out. Its user ids are used again.
work=$(mktemp -d "$PWD/.maze-grader.XXXXXX") || exit 0
trap 'rm -rf "$work"' EXIT

grade() {
  local built home=$PWD python=$tools/venv/bin/python
  # Not the upload's folder, where a program would find settings that a student has written.
  export HOME=$work LC_ALL=C.UTF-8 PATH=$tools/bin:$PATH
  export JAVA_HOME=$tools/jdk MAZE_GRADER_CACHE=$work/cache VPL_GRADEMAX
  # What server/setup.sh has built. Anything else is built for this upload alone.
  mkdir "$work/cache"
  for built in "$tools"/built/*.ready; do
    if [[ -f $built ]]; then ln -s "$built" "${built%.ready}" "$work/cache/"; fi
  done
  printf '%s\n' "$environment" >"$work/environment" &&
    sed '1,/^exit 0 # The rest is data/d' "$0" | base64 -di >"$work/package.zip" &&
    "$python" -I -m zipfile -e "$work/package.zip" "$work" &&
    "$python" -I -m zipfile -e "$work/maze_grader.whl" "$work/code" &&
    cd "$work/code" &&
    VPL_GRADEMAX=$("$python" -E -s -m grader.lms.vpl.jail ../environment "$home" ../submission) &&
    "$python" -E -s -m grader package evaluate vpl ../course ../submission
}

if (grade) </dev/null >"$work/result" 2>"$work/log"; then answer <"$work/result"; fi
# VPL shows unmarked lines to teachers only. Every mark has a `>` or starts its line.
tail -c 4000 "$work/log" | tr '\r>' '  ' | sed 's/^/log: /' >>vpl_execution
exit 0 # The rest is data.
