"""Builds every guest ahead of time, so that an image's or a server's jobs start at once.

python -m grader.doctor.guests [CONFIG]
"""

import sys
from pathlib import Path

from grader.config.load import built_in_config, load_config
from grader.exercises.registry import KINDS
from grader.languages.toolchains import host_toolchain, provide_on_host

if __name__ == "__main__":
    config = load_config(Path(sys.argv[1])) if sys.argv[1:] else built_in_config()
    for kind in KINDS.values():
        for language, guest in kind.guests_to_prebuild(config):
            runtime = host_toolchain(language, config.settings.versions)
            provide_on_host(runtime, guest.guest_recipe(runtime))
