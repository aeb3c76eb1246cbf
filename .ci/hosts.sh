# Sourced after docker.sh. Provides other hosts for tests/runner/test_hosts.py: the project on
# conda-forge's Python, and a private Podman that has the sandbox image. It also installs
# conda-forge's newest JDK, for the JUnit guest. Call stop_hosts at the end.

HOSTS_DIR="${HOSTS_DIR:-$(mktemp -d /tmp/hosts.XXXXXX)}"
export MAZE_GRADER_TEST_CHROOT=1
export MAZE_GRADER_TEST_CONDA="$HOSTS_DIR/conda"
export MAZE_GRADER_TEST_NEWEST_JDK="$HOSTS_DIR/jdk/lib/jvm"
export MAZE_GRADER_TEST_PODMAN="unix://$HOSTS_DIR/podman.sock"

# Readable by all, since one test runs it as another user.
install_on_conda() {
    chmod 755 "$HOSTS_DIR" &&
        micromamba create --quiet --yes --prefix "$MAZE_GRADER_TEST_CONDA" --channel conda-forge \
            python=3.13 pip >/dev/null &&
        micromamba create --quiet --yes --prefix "$HOSTS_DIR/jdk" --channel conda-forge \
            openjdk >/dev/null &&
        "$MAZE_GRADER_TEST_CONDA/bin/python" -m pip install -qq --root-user-action ignore .
}

PODMAN=(env "CONTAINERS_CONF=$HOSTS_DIR/containers.conf"
    podman --root "$HOSTS_DIR/root" --runroot "$HOSTS_DIR/run" --tmpdir "$HOSTS_DIR/tmp"
    --cgroup-manager cgroupfs --events-backend file --runtime runc)

start_podman() {
    command -v podman >/dev/null ||
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends podman >/dev/null ||
        return
    # Podman's defaults are above what root may set on some machines.
    printf '[containers]\ndefault_ulimits = ["nofile=1024:1024", "nproc=4096:4096"]\n' \
        >"$HOSTS_DIR/containers.conf"
    docker save "$("${PYTHON:-.venv/bin/python}" -c '
from grader.runner.sandboxes.docker.image import Context; print(Context.current().tag)')" |
        "${PODMAN[@]}" load --quiet >/dev/null || return
    "${PODMAN[@]}" system service --time 0 "$MAZE_GRADER_TEST_PODMAN" \
        </dev/null >"$HOSTS_DIR/podman.log" 2>&1 &
    echo $! >"$HOSTS_DIR/podman.pid"
    for _ in $(seq 300); do
        docker --host "$MAZE_GRADER_TEST_PODMAN" version >/dev/null 2>&1 && return
        sleep 0.2
    done
    cat "$HOSTS_DIR/podman.log" >&2
    return 1
}

stop_hosts() {
    kill "$(cat "$HOSTS_DIR/podman.pid" 2>/dev/null)" 2>/dev/null || true
    umount --quiet "$HOSTS_DIR/root/overlay" || true
    rm -rf --one-file-system "$HOSTS_DIR" 2>/dev/null || true
}

start_hosts() {
    install_on_conda &
    local installing=$!
    start_podman && wait "$installing"
}

start_hosts || { stop_hosts && false; }
