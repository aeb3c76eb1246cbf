# Two targets:
#   sandbox   runs hand-ins. `grade` builds it by itself on first use.
#   grader    the whole grader, for CI jobs:  docker build --target grader --tag maze-grader .
#
# The base decides the toolchain: any Debian or Ubuntu with Python 3.11+ and a default JDK of 17+.
# Hand-ins get the first python3 on PATH: for a course with 3.13, take python:3.13-slim-bookworm.
ARG BASE_IMAGE=debian:bookworm-slim

FROM ${BASE_IMAGE} AS toolchains
COPY grader/languages/*/*.apt /tmp/packages/
# Some packages fail without the folder for manuals, which slim images lack.
RUN mkdir -p /usr/share/man/man1 \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        -o Dpkg::Options::=--force-unsafe-io \
        python3 python3-filelock python3-seccomp python3-venv $(cat /tmp/packages/*) \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/* /tmp/packages

FROM toolchains AS agent
COPY grader/__init__.py grader/errors.py grader/resources.py /src/grader/
COPY grader/model/__init__.py grader/model/command.py /src/grader/model/
COPY grader/messages/__init__.py /src/grader/messages/
COPY grader/messages/en/errors.toml /src/grader/messages/en/
COPY grader/languages /src/grader/languages
WORKDIR /opt/maze-grader
RUN PYTHONPATH=/src python3 -m grader.languages.toolchains >toolchains.json
COPY grader/__init__.py grader/errors.py grader/
COPY grader/model/__init__.py grader/model/command.py grader/model/run.py grader/model/
COPY grader/runner grader/runner
RUN /usr/bin/python3 -m compileall -q grader && chmod -R a+rX .

# Of the project it holds only the agent. `grade` makes one more image of it for each guest.
FROM toolchains AS sandbox
COPY --from=agent /opt/maze-grader /opt/maze-grader
USER 65534:65534

FROM toolchains AS installed
COPY . /src
# Where pip cannot reach an index, put what it needs into wheels/ beside this file.
RUN if [ -d /src/wheels ]; then export PIP_NO_INDEX=1 PIP_FIND_LINKS=/src/wheels; fi \
    && python3 -m venv /opt/grader \
    && /opt/grader/bin/pip install --no-cache-dir /src

# Hand-ins run in the embedded sandbox, so the container needs no privilege and no Docker socket.
FROM toolchains AS grader
COPY --from=installed /opt/grader /opt/grader
ENV LANG=C.UTF-8 MAZE_GRADER_CACHE=/var/cache/maze-grader
# With the guests built, a job starts at once, and as any user.
RUN ln -s /opt/grader/bin/grade /usr/local/bin/grade \
    && /opt/grader/bin/python -m grader.doctor.guests \
    && chmod -R a+rX "$MAZE_GRADER_CACHE"
WORKDIR /course
CMD ["grade", "--help"]
