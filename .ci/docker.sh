# Sourced from the checkout's root, as root, on Debian. Starts a private Docker engine and builds
# both images in it, without pulling any. Call stop_docker at the end.
#
#   PYTHON       an interpreter that has the project installed (default: .venv/bin/python)
#   ENGINE_DIR   where the engine keeps everything (default: a new temporary folder)

ENGINE_DIR="${ENGINE_DIR:-$(mkdir -p /tmp/docker && mktemp -d /tmp/docker/ci.XXXXXX)}"
export DOCKER_HOST="unix://$ENGINE_DIR/sock"
export MAZE_GRADER_BASE_IMAGE=maze-grader-base
export MAZE_GRADER_TEST_IMAGE=maze-grader

install_docker() {
    command -v dockerd >/dev/null && command -v mmdebstrap >/dev/null && return
    apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
            docker.io mmdebstrap >/dev/null
}

# With no bridge and no firewall rules, the engine leaves the machine's network as it is.
start_engine() {
    mkdir -p "$ENGINE_DIR" && echo '{}' >"$ENGINE_DIR/daemon.json" || return
    setsid dockerd --config-file "$ENGINE_DIR/daemon.json" --host "$DOCKER_HOST" \
        --data-root "$ENGINE_DIR/data" --exec-root "$ENGINE_DIR/exec" --pidfile "$ENGINE_DIR/pid" \
        --bridge=none --iptables=false --ip6tables=false --ip-forward=false --ip-masq=false \
        </dev/null >"$ENGINE_DIR/log" 2>&1 &
    for _ in $(seq 300); do
        docker version >/dev/null 2>&1 && return
        sleep 0.2
    done
    cat "$ENGINE_DIR/log" >&2
    return 1
}

make_base_image() {
    docker image inspect "$MAZE_GRADER_BASE_IMAGE" >/dev/null 2>&1 && return
    mmdebstrap --quiet --variant=apt --dpkgopt=force-unsafe-io bookworm "$ENGINE_DIR/base.tar" &&
        docker import "$ENGINE_DIR/base.tar" "$MAZE_GRADER_BASE_IMAGE" >/dev/null &&
        rm "$ENGINE_DIR/base.tar"
}

# The wheels are fetched outside the build, where pip has the machine's settings and certificates.
gather_grader_context() {
    local context="$ENGINE_DIR/context"
    rm -rf "$context" && mkdir "$context" &&
        cp -r .dockerignore Dockerfile README.md pyproject.toml maze_grader_pytest.py \
            fixtures grader reference "$context" &&
        "${PYTHON:-.venv/bin/python}" -m pip download --quiet --disable-pip-version-check \
            --only-binary :all: --python-version 3.11 --dest "$context/wheels" "$context" hatchling
}

# The way a first `grade` builds it.
build_sandbox_image() {
    "${PYTHON:-.venv/bin/python}" -c 'from grader.runner.sandboxes.docker.sandbox import DockerSandbox
print(DockerSandbox().toolchain("java").version)'
}

build_grader_image() {
    DOCKER_BUILDKIT=0 docker build --network host --target grader --tag "$MAZE_GRADER_TEST_IMAGE" \
        --build-arg "BASE_IMAGE=$MAZE_GRADER_BASE_IMAGE" "$ENGINE_DIR/context" \
        >"$ENGINE_DIR/build.log" 2>&1 || { cat "$ENGINE_DIR/build.log" >&2 && return 1; }
}

start_docker() {
    install_docker && start_engine || return
    gather_grader_context &
    local gathering=$!
    make_base_image && build_sandbox_image && wait "$gathering" && build_grader_image
}

stop_docker() {
    local pid
    pid="$(cat "$ENGINE_DIR/pid" 2>/dev/null)" || return 0
    kill "$pid" 2>/dev/null || return 0
    # The engine removes its pid file last.
    for _ in $(seq 150); do
        [ -e "$ENGINE_DIR/pid" ] || break
        sleep 0.2
    done
    rm -rf --one-file-system "$ENGINE_DIR"/{data,context} 2>/dev/null || true
}

start_docker || { stop_docker && false; }
