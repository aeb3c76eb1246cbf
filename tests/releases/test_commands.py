"""No command, argument, option or choice of an earlier release has gone."""

import json

import click

from grader.cli.main import cli


def command_named(words):
    command = cli
    for word in words.split():
        command = command.get_command(click.Context(command), word)
    return command


def test_every_call_of_the_release_is_still_a_valid_one(release):
    for name, then in json.loads((release / "commands.json").read_bytes()).items():
        params = command_named(name).params
        required = [each.required for each in params if isinstance(each, click.Argument)]
        assert len(required) >= len(then["arguments"]), name
        assert sum(required) <= sum(then["arguments"]), name
        options = {flag: each for each in params for flag in each.opts if flag.startswith("-")}
        assert not any(options[flag].required for flag in options.keys() - then["options"].keys())
        for flag, option in then["options"].items():
            assert options[flag].is_flag == option["is_flag"], (name, flag)
            assert {*option["choices"]} <= {*getattr(options[flag].type, "choices", ())}, flag
