# Sourced from the checkout's root after .ci/docker.sh, whose engine and base image it uses. Builds
# an image for each package, the way its platform's docs describe, for tests/course/packages.
#
# The platforms' own images cannot be pulled here. The stand-in is Debian with Python 3.10 as its
# python3, like Gradescope's Ubuntu 22.04. pip takes the libraries from a folder of wheels.

export MAZE_GRADER_PACKAGE_IMAGES=maze-grader-package

gather_packages() {
    local context=$1 python="${PYTHON:-.venv/bin/python}" platform
    rm -rf "$context/course" "$context/gradescope" "$context/vpl" && mkdir -p "$context" &&
        "$python" -m grader init "$context/course" >/dev/null &&
        sed -i -e 's/^version = "[^"]*"/version = "3.11"/' \
            -e '/^late_penalty_per_day/d' -e '/^\[course\]/a late_penalty_per_day = 10' \
            "$context/course/grade.toml" || return
    for platform in gradescope vpl; do
        "$python" -m grader package "$platform" --config "$context/course/grade.toml" \
            --out "$context/$platform.zip" >/dev/null &&
            "$python" -m zipfile -e "$context/$platform.zip" "$context/$platform" || return
    done
    "$python" -m pip download --quiet --disable-pip-version-check --only-binary :all: \
        --python-version 3.11 --dest "$context/wheels" -r "$context/vpl/server/requirements.txt" &&
        cp tests/course/packages/Dockerfile "$context" || return
    [ -d "$context/python3.10" ] ||
        micromamba create --quiet --yes --prefix "$context/python3.10" --channel conda-forge python=3.10
}

build_packages() {
    local context="$ENGINE_DIR/packages" platform
    gather_packages "$context" || return
    for platform in gradescope vpl; do
        DOCKER_BUILDKIT=0 docker build --network host --target "$platform" \
            --tag "$MAZE_GRADER_PACKAGE_IMAGES-$platform" \
            --build-arg "BASE_IMAGE=$MAZE_GRADER_BASE_IMAGE" "$context" \
            >"$ENGINE_DIR/$platform.log" 2>&1 || { cat "$ENGINE_DIR/$platform.log" >&2 && return 1; }
    done
}

build_packages
