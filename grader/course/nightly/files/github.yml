# Grades the class every night. The repository has to be private.
#
# Set these under Settings > Secrets and variables > Actions:
#   MAZE_GRADER_SEED      a secret: the content of secret.seed, if the course has one
#   MAZE_GRADER_SOURCE    where pip gets maze-grader: git+https://..., or a wheel's URL or path
#   MAZE_GRADER_HAND_INS  a git URL that ends in .git, the URL of an archive, or a path
# The last two may be variables, but make them secrets if they hold a token.
name: Nightly grading

on:
  schedule:
    - cron: "17 2 * * *" # UTC
  workflow_dispatch:

permissions:
  contents: read
  actions: write # to fetch the store from an earlier run, and to delete older artefacts

# Two runs at once would each continue the history without the other.
concurrency:
  group: maze-grader

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      # Less than the job's limit, so that there is time left to save the store.
      GRADING_TIME: 45m
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Check the settings
        run: bash .ci/nightly.sh check
        env:
          VISIBILITY: ${{ github.event.repository.visibility }}
          MAZE_GRADER_SEED: ${{ secrets.MAZE_GRADER_SEED }}
          MAZE_GRADER_SOURCE: ${{ secrets.MAZE_GRADER_SOURCE || vars.MAZE_GRADER_SOURCE }}
          MAZE_GRADER_HAND_INS: ${{ secrets.MAZE_GRADER_HAND_INS || vars.MAZE_GRADER_HAND_INS }}

      - uses: actions/setup-python@v6
        with:
          python-version: "3.11" # grading uses python.version of grade.toml, if it has one

      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17" # at least java.release of grade.toml

      - uses: actions/cache/restore@v5
        with:
          path: reports/store.sqlite*
          key: maze-grader-store-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: maze-grader-store-

      - name: Fall back on the last run's store
        id: store
        run: python3 .ci/storage.py restore github
        env:
          GITHUB_TOKEN: ${{ github.token }}

      - name: Install maze-grader
        run: bash .ci/nightly.sh install
        env:
          MAZE_GRADER_SOURCE: ${{ secrets.MAZE_GRADER_SOURCE || vars.MAZE_GRADER_SOURCE }}

      - name: Grade
        run: |
          # The log names students' files, and no name may act as a workflow command.
          resume=$(python3 -c 'import secrets; print(secrets.token_hex())')
          echo "::stop-commands::$resume"
          status=0
          bash .ci/nightly.sh grade 2>&1 || status=$?
          echo "::$resume::"
          if [ -f reports/changes.md ]; then cat reports/changes.md >> "$GITHUB_STEP_SUMMARY"; fi
          exit "$status"
        env:
          MAZE_GRADER_SEED: ${{ secrets.MAZE_GRADER_SEED }}
          MAZE_GRADER_HAND_INS: ${{ secrets.MAZE_GRADER_HAND_INS || vars.MAZE_GRADER_HAND_INS }}

      # From here on also after a failure, a time-out or a cancellation.
      - uses: actions/cache/save@v5
        if: always() && steps.store.outcome == 'success'
        with:
          path: reports/store.sqlite*
          key: maze-grader-store-${{ github.run_id }}-${{ github.run_attempt }}

      # Every night's artefacts of a large class would fill a free account's storage.
      - name: Delete all but the last night's artefacts
        if: always() && steps.store.outcome == 'success'
        run: python3 .ci/storage.py keep github
        env:
          GITHUB_TOKEN: ${{ github.token }}

      - uses: actions/upload-artifact@v6
        if: always() && steps.store.outcome == 'success'
        with:
          name: maze-grader-store
          path: reports/store.sqlite*
          retention-days: 90
          overwrite: true

      - uses: actions/upload-artifact@v6
        if: always() && steps.store.outcome == 'success'
        with:
          name: reports # with junit.xml
          path: |
            reports/
            !reports/store.sqlite*
          retention-days: 7
          overwrite: true
