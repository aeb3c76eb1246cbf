
# The guests are built once here, and every upload uses them. The grader itself must not stay,
# since every program on this server could read it.
code=$(mktemp -d) config=$PWD/prebuild.toml
trap 'rm -rf "$code"' EXIT
"$tools/venv/bin/python" -I -m zipfile -e maze_grader.whl "$code"
export LC_ALL=C.UTF-8 PATH=$tools/bin:$PATH JAVA_HOME=$tools/jdk MAZE_GRADER_CACHE=$tools/built
run_module() { (cd "$code" && "$tools/venv/bin/python" -E -s -m "$@") || true; }
run_module grader doctor --sandbox landlock --config "$config"
run_module grader.doctor.guests "$config"
mkdir -p "$tools/built" && chmod -R a+rX "$tools/built"
