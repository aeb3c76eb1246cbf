#!/usr/bin/env bash
# The steps that the nightly jobs for GitHub and GitLab share: nightly.sh check|install|grade
# Exit status 3 means that the run finished, but some hand-ins are not graded.
set -euo pipefail

venv=.ci/venv

fail() {
  printf 'nightly: %s\n' "$@" >&2
  exit 2
}

# Read as text, since nothing is installed yet. A backslash separates folders, as it does for `grade`.
text_in_config() {
  sed -nE "s/^[^#]*\<$1[[:space:]]*=[[:space:]]*(\"([^\"]*)\"|'([^']*)').*/\2\3/p" grade.toml |
    sed -E 's|\\+|/|g'
}

check() {
  local problems=() key file
  if [[ ${VISIBILITY:-} != private ]]; then
    problems+=("This repository is ${VISIBILITY:-of unknown visibility}. Make it private: the job's log and artefacts hold names, grades and hidden cases.")
  fi
  if [[ -z ${MAZE_GRADER_SOURCE:-} ]]; then
    problems+=("The CI variable MAZE_GRADER_SOURCE is not set. Set it to where pip gets maze-grader: git+https://..., or a wheel's URL or path.")
  elif [[ $MAZE_GRADER_SOURCE != *://* && ! -e $MAZE_GRADER_SOURCE ]]; then
    problems+=("MAZE_GRADER_SOURCE is neither a URL nor an existing path. A name will not do: maze-grader is not on PyPI.")
  fi
  if [[ -z ${MAZE_GRADER_HAND_INS:-} ]]; then
    problems+=("The CI variable MAZE_GRADER_HAND_INS is not set. Set it to a git URL that ends in .git, the URL of an archive, or a path.")
  fi
  if [[ ! -f grade.toml ]]; then
    fail "${problems[@]}" "There is no grade.toml. The course folder has to be the root of the repository."
  fi
  if [[ -z ${MAZE_GRADER_SEED:-} ]] && grep -Eq '^[^#]*\<hidden *= *true' grade.toml; then
    problems+=("The CI secret MAZE_GRADER_SEED is not set. Set it to the content of secret.seed.")
  fi
  for key in roster overrides; do
    file=$(text_in_config "$key")
    # What lies in the hand-ins' repository is fetched later.
    if [[ ${file#./} == submissions/* && ${MAZE_GRADER_HAND_INS:-} == *.git ]]; then continue; fi
    if [[ -n $file && ! -e $file ]]; then
      problems+=("grade.toml names the $key $file, which is not in the repository. If git ignores it, commit it with: git add -f -- $(printf %q "$file")")
    fi
  done
  if ((${#problems[@]})); then fail "${problems[@]}"; fi
}

# Sets $python to the course's version. Where the runner lacks it, uv fetches it.
find_python() {
  local version tools
  version=$(text_in_config version)
  [[ $version =~ ^(3\.[0-9]+)?$ ]] || fail 'python.version in grade.toml has to be like "3.12".'
  python=python${version:-3}
  if [[ -z $version ]] || "$python" -c 'import ensurepip' 2>/dev/null; then return; fi
  tools=$(mktemp -d)
  python3 -m venv "$tools"
  "$tools/bin/python" -m pip install --quiet --disable-pip-version-check uv
  uv_python() { "$tools/bin/uv" python "$@" --no-config --managed-python "$version"; }
  python=$(uv_python install --no-bin >&2 && uv_python find --system) ||
    fail "The course is graded with Python $version, which this runner lacks and uv could not download. Put a python$version on the runner's PATH."
  rm -rf "$tools"
}

# Jars in lib/ come first. If these packages cannot be had, `grade` says which jars it lacks.
install_junit() {
  local sudo=()
  grep -rqsE --include='*.java' --exclude-dir=submissions 'org\.junit|junit\.framework' . || return 0
  if [[ -n $(find lib -name '*junit*.jar' 2>/dev/null) ]]; then return; fi
  if ((EUID)); then sudo=(sudo -n); fi
  { "${sudo[@]}" apt-get update -qq &&
    "${sudo[@]}" apt-get install -qq --no-install-recommends junit5 junit4 libassertj-core-java libhamcrest-java; } ||
    echo "nightly: JUnit's packages could not be installed." >&2
}

install() {
  local source=$MAZE_GRADER_SOURCE
  # pip would look up a folder's bare name on PyPI.
  if [[ -e $source ]]; then source=$(realpath -- "$source"); fi
  find_python
  "$python" -m venv --clear "$venv"
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -- "$source" ||
    fail "maze-grader could not be installed from MAZE_GRADER_SOURCE."
  install_junit
}

# Sets $hand_ins. No message repeats the variable, which may hold a token.
fetch() {
  local from=$MAZE_GRADER_HAND_INS
  export GIT_TERMINAL_PROMPT=0
  case $from in
    *://*.git | *@*:*.git)
      hand_ins=submissions
      # A submodule that was left empty would be graded as a hand-in without a program.
      git clone --quiet --depth 1 -- "$from" "$hand_ins" &&
        git -C "$hand_ins" submodule --quiet update --init
      ;;
    *://*)
      case ${from%%\?*} in
        *.tar.gz | *.tgz) hand_ins=submissions/hand-ins.tar.gz ;;
        *) hand_ins=submissions/hand-ins.zip ;;
      esac
      curl --fail --silent --show-error --location --globoff --retry 3 --max-time 300 \
        --create-dirs --output "$hand_ins" --url "$from"
      ;;
    *)
      hand_ins=$from
      [[ -e $hand_ins ]]
      ;;
  esac
}

grade() {
  local status=0 limit=${GRADING_TIME:-45m}
  # On a runner that keeps its folder, last night's must not pass for tonight's.
  rm -f reports/changes.md reports/junit.xml
  fetch || fail "The hand-ins could not be fetched from MAZE_GRADER_HAND_INS. It has to be a git URL that ends in .git, the URL of an archive, or an existing path."
  timeout --kill-after 30 "$limit" "$venv/bin/grade" run --out reports -- "$hand_ins" || status=$?
  if ((status == 124)); then
    fail "Grading was stopped after $limit. What is finished is in the store, and the next run resumes from there."
  elif ((status == 1)) && [[ -f reports/changes.md ]]; then
    echo "nightly: Some hand-ins are not graded. reports/changes.md says why." >&2
    exit 3
  fi
  exit "$status"
}

case ${1:-} in
  check) check ;;
  install) install ;;
  grade) grade ;;
  *) fail "Usage: nightly.sh check|install|grade" ;;
esac
