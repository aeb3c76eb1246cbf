# Stand-ins for the platforms, each with its package set up. .ci/packages.sh builds them.
ARG BASE_IMAGE

FROM ${BASE_IMAGE} AS platform
COPY python3.10 /opt/python3.10
RUN ln -s /opt/python3.10/bin/python3.10 /usr/local/bin/python3
COPY wheels /wheels
ENV PIP_NO_INDEX=1 PIP_FIND_LINKS=/wheels

FROM platform AS gradescope
COPY gradescope /autograder/source
RUN cp /autograder/source/run_autograder /autograder/ && chmod +x /autograder/run_autograder \
    && bash /autograder/source/setup.sh
WORKDIR /autograder

# On top of the other only to install the JDK once. Nothing of that package stays.
FROM gradescope AS vpl
WORKDIR /
COPY vpl/server /root/server
RUN rm -rf /autograder /opt/maze-grader && bash /root/server/setup.sh \
    && install -d -o 10001 -g 10001 -m 700 /home/p10001
COPY --chown=10001:10001 vpl/vpl_evaluate.sh /home/p10001/
WORKDIR /home/p10001
