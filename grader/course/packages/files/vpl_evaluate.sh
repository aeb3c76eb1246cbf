#!/bin/bash
# Written by `grade package vpl`. It holds the course's secrets: keep it from students.
# It grades now, and leaves a vpl_execution that only prints the result.
set -u
umask 077
tools=/opt/maze-grader

# Replaces vpl_execution, which a student may have uploaded, with one that prints standard input.
answer() {
  rm -rf vpl_execution vpl_wexecution vpl_webexecution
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
# shellcheck source=/dev/null
source ./vpl_environment.sh

grade() {
  local name unzip=("$tools/venv/bin/python" -I -m zipfile -e)
  mkdir "$work/submission" || return
  while IFS= read -r name; do
    if [[ -z $name || $name == vpl_* ]]; then continue; fi
    # Older servers leave a binary file encoded.
    if [[ ! -e $name && -f $name.b64 ]]; then base64 -di <"$name.b64" >"$name" || return; fi
    cp --parents -- "$name" "$work/submission" || return
  done <<<"$VPL_SUBFILES"
  sed '1,/^exit 0 # The rest is data/d' "$0" | base64 -di >"$work/package.zip" &&
    "${unzip[@]}" "$work/package.zip" "$work" &&
    "${unzip[@]}" "$work/maze_grader.whl" "$work/code" &&
    cd "$work/code" &&
    LC_ALL=C.UTF-8 JAVA_HOME=$tools/jdk MAZE_GRADER_CACHE=$work/cache \
      "$tools/venv/bin/python" -E -s -m grader package evaluate vpl ../course ../submission
}

if (grade) </dev/null >"$work/result" 2>"$work/log"; then answer <"$work/result"; fi
# VPL shows unmarked lines to teachers only. Every mark has a `>` or starts its line.
tail -c 4000 "$work/log" | tr '\r>' '  ' | sed 's/^/log: /' >>vpl_execution
exit 0 # The rest is data.
