#!/usr/bin/env bash
# Installs what maze-grader needs into /opt/maze-grader. For root, on Ubuntu or Debian.
set -euo pipefail
umask 022
cd "$(dirname "$0")"
python_version='' java_release=''
# shellcheck source=/dev/null
source ./versions.sh

fail() {
  echo "maze-grader: $1" >&2
  exit 1
}

# The first number for which this system offers the package. %s stands for the number.
first_offered() {
  local form=$1 number
  shift
  for number in "$@"; do
    if [[ $(apt-cache policy "^${form/\%s/$number}\$") == *"Candidate: "[0-9]* ]]; then
      echo "$number"
      return
    fi
  done
  return 1
}

command -v apt-get >/dev/null || fail "This script needs Ubuntu or Debian. Choose such a base image."
export DEBIAN_FRONTEND=noninteractive LC_ALL=C
apt-get update -qq

release=$(first_offered 'openjdk-%s-jdk-headless' $(seq "$java_release" 40)) ||
  fail "This system offers no JDK $java_release or newer. Lower java.release, or choose a later base image."

install() {
  apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# Slim images lack this folder, and the JDK's installation fails without it.
tools=/opt/maze-grader
mkdir -p /usr/share/man/man1 "$tools/bin"
install "openjdk-$release-jdk-headless" libseccomp2
ln -sfn "/usr/lib/jvm/java-$release-openjdk-$(dpkg --print-architecture)" "$tools/jdk"

# The course's version and no other. It gets its own name, so python3 stays as it is.
if first_offered 'python%s-venv' "$python_version" >/dev/null; then
  install "python$python_version-venv"
  python=/usr/bin/python$python_version
else
  install python3-venv ca-certificates
  /usr/bin/python3 -m venv --clear "$tools/uv"
  "$tools/uv/bin/python" -m pip install --quiet --disable-pip-version-check uv
  export UV_PYTHON_INSTALL_DIR=$tools/pythons
  uv_python() { "$tools/uv/bin/uv" python "$@" --no-config "$python_version"; }
  python=$(uv_python find --system 2>/dev/null || { uv_python install --no-bin >&2 && uv_python find --system; }) ||
    fail "This system offers no Python $python_version, and uv could not download it. Put a python$python_version on PATH, or choose a base image that has it."
fi
# Another course's set-up replaces the environment, but not this link.
ln -sfn "$(realpath "$python")" "$tools/bin/python$python_version"
"$python" -m venv --clear "$tools/venv"
"$tools/venv/bin/python" -m pip install --quiet --disable-pip-version-check -r requirements.txt
echo "maze-grader: Python $python_version and JDK $release are ready."
