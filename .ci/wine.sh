# Sourced from the checkout's root, as root, on Debian. Sets up Wine with Windows builds of Python
# and the JDK for tests/student/test_windows.py, which finds them by MAZE_GRADER_TEST_WINE.
#
#   PYTHON     an interpreter that has the project installed (default: .venv/bin/python)
#   WINE_DIR   where all of it goes, and is reused from (default: a new temporary folder)

export MAZE_GRADER_TEST_WINE="${WINE_DIR:-$(mktemp -d)}"

install_wine() {
    command -v wine >/dev/null && return
    apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
            -o Dpkg::Options::=--force-unsafe-io wine wine64 >/dev/null
}

# Python 3.12's module `platform` crashes Wine 8.
fetch_windows_programs() {
    [ -e "$MAZE_GRADER_TEST_WINE/programs/python.exe" ] ||
        micromamba create --quiet --yes --prefix "$MAZE_GRADER_TEST_WINE/programs" \
            --platform win-64 --channel conda-forge python=3.11 openjdk=21 >/dev/null
}

# The kit's first check installs from these, so that Wine needs no network.
fetch_windows_wheels() {
    local python="${PYTHON:-.venv/bin/python}"
    "$python" -c 'from grader.student.kit.launcher.dependencies import *
print(*requirements(COMMON | ELSEWHERE), "colorama", sep="\n")' |
        "$python" -m pip download --quiet --disable-pip-version-check --only-binary :all: \
            --platform win_amd64 --python-version 3.11 --dest "$MAZE_GRADER_TEST_WINE/wheels" \
            --requirement /dev/stdin
}

make_wine_prefix() (
    export WINEPREFIX="$MAZE_GRADER_TEST_WINE/prefix" WINEDEBUG=-all
    export WINEDLLOVERRIDES="mscoree=;mshtml=;winedbg.exe=d"
    { [ -d "$WINEPREFIX" ] || wineboot --init; } && wine winecfg -v win10 && wineserver --wait
) </dev/null >"$MAZE_GRADER_TEST_WINE/log" 2>&1

set_up_wine() {
    mkdir -p "$MAZE_GRADER_TEST_WINE" || return
    { fetch_windows_programs && fetch_windows_wheels; } &
    local fetching=$!
    install_wine && { make_wine_prefix || ! cat "$MAZE_GRADER_TEST_WINE/log" >&2; } && wait "$fetching"
}

set_up_wine
