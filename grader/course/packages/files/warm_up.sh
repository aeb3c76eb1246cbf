
# What is built now is part of the image, and no upload waits for it. A run may get another kernel
# than this build, so both sandboxes are prepared, and one that fails here proves nothing.
export LC_ALL=C.UTF-8 JAVA_HOME=/opt/maze-grader/jdk MAZE_GRADER_CACHE=/opt/maze-grader/cache
for sandbox in landlock chroot; do
  /opt/maze-grader/venv/bin/grade doctor --sandbox "$sandbox" --config course/grade.toml || true
done
/opt/maze-grader/venv/bin/grade package warm-up course || true
