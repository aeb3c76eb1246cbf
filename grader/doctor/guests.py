"""Builds the guests that are the same for every course, so that an image's jobs start at once."""

from grader.exercises.registry import KINDS
from grader.languages.toolchains import host_toolchain, provide_on_host

if __name__ == "__main__":
    for kind in KINDS.values():
        for language, guest in kind.guests().items():
            provide_on_host(runtime := host_toolchain(language), guest.guest_recipe(runtime))
