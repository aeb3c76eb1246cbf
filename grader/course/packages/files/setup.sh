#!/usr/bin/env bash
# Installs what maze-grader needs into /opt/maze-grader. For root, on Ubuntu or Debian.
set -euo pipefail
umask 022
cd "$(dirname "$0")"
python_minor='' java_release=''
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

# The course's own version of Python if possible. It gets its own name, so python3 stays as it is.
minor=$(first_offered 'python3.%s-venv' $(seq "$python_minor" 30) $(seq "$python_minor" -1 11)) ||
  fail "This system offers no Python 3.11 or newer. Choose Ubuntu 22.04 or a later base image."
release=$(first_offered 'openjdk-%s-jdk-headless' $(seq "$java_release" 40)) ||
  fail "This system offers no JDK $java_release or newer. Lower java.release, or choose a later base image."

# Slim images lack this folder, and the JDK's installation fails without it.
mkdir -p /usr/share/man/man1 /opt/maze-grader
apt-get install -qq --no-install-recommends \
  "python3.$minor-venv" "openjdk-$release-jdk-headless" libseccomp2 >/dev/null
ln -sfn "/usr/lib/jvm/java-$release-openjdk-$(dpkg --print-architecture)" /opt/maze-grader/jdk
"/usr/bin/python3.$minor" -m venv --clear /opt/maze-grader/venv
/opt/maze-grader/venv/bin/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
echo "maze-grader: Python 3.$minor and JDK $release are ready. The course has Python 3.$python_minor."
