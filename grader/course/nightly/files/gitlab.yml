# Grades the class every night. The project has to be private.
#
# Add a schedule under Build > Pipeline schedules, such as "17 2 * * *".
# Set these under Settings > CI/CD > Variables, masked where they hold a secret:
#   MAZE_GRADER_SEED      the content of secret.seed, if the course has one
#   MAZE_GRADER_SOURCE    where pip gets maze-grader: git+https://..., or a wheel's URL or path
#   MAZE_GRADER_HAND_INS  a git URL that ends in .git, the URL of an archive, or a path
grade:
  image: python:3.11-bookworm # grading uses python.version of grade.toml, if it has one
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"
  # Two runs at once would each continue the history without the other.
  resource_group: maze-grader
  timeout: 60m
  variables:
    VISIBILITY: $CI_PROJECT_VISIBILITY
    # Less than the job's limit: a job that runs into that saves neither cache nor artefacts.
    GRADING_TIME: 45m
  script:
    - bash .ci/nightly.sh check
    - python3 .ci/storage.py restore gitlab
    # At least java.release of grade.toml.
    - command -v javac || (apt-get update -qq && apt-get install -qq openjdk-17-jdk-headless)
    - bash .ci/nightly.sh install
    - |
      status=0
      bash .ci/nightly.sh grade || status=$?
      python3 .ci/storage.py keep gitlab
      exit "$status"
  # A hand-in that is not graded gives a warning.
  allow_failure:
    exit_codes: 3
  cache:
    # A project that has been made public gets no store, and so cannot publish it.
    key: maze-grader-store-$CI_PROJECT_VISIBILITY
    paths:
      - reports/store.sqlite*
    when: always
  artifacts:
    name: reports # with changes.md, the summary
    paths:
      - reports/
    reports:
      junit: reports/junit.xml
    access: developer
    expire_in: 7 days
    when: always
