"""The manual's examples run, and its references leave nothing out."""

import re
import shlex
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import click
import pytest

import qa
import relations
from relations import parser
from tests.conftest import HANDBOOK, ROOT
from ui.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|sh|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PLACEHOLDER = re.compile(r"\[.*|.*\]|[A-Z]+(?:\.\w+|\.\.\.)?")
FILE_NAME = re.compile(r"[\w./~-]+(?:\.[a-z]\w+|/)")
MAKES_FILES = ("printf", "echo", "mkdir", "cp")


def commands(group=main, prefix="relqa"):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def shell_lines(language, code):
    lines = code.replace("\\\n", " ").splitlines()
    return lines if language == "sh" else [line[2:] for line in lines if line.startswith("$ ")]


def can_run(words):
    """Not if it serves, needs a server or another model, or stands for the reader's own files."""
    inputs = [word for before, word in pairwise(words) if before not in ("--output", ">")]
    return not {"chat", "--reader", "train", "|", "<"} & {*words} and not any(
        "://" in word
        or "$" in word
        or PLACEHOLDER.fullmatch(word)
        or (FILE_NAME.fullmatch(word) and not Path(word).exists())
        for word in inputs
    )


def check_options(words):
    [command] = [command for name, command in commands() if f"{' '.join(words)} ".startswith(f"{name} ")]
    known = {"--help", *(option for param in command.params for option in (*param.opts, *param.secondary_opts))}
    assert {word.strip("[]") for word in words if re.fullmatch(r"\[?--[a-z-]+\]?", word)} <= known, words


def run_line(line, relqa):
    words = shlex.split(line, comments=True)
    if words and words[0] in MAKES_FILES:
        subprocess.run(line, shell=True, check=True)
    elif words[:1] == ["relqa"]:
        if not words[1].startswith("-"):
            check_options(words)
        if can_run(words):
            words, target = (words[:-2], words[-1]) if words[-2] == ">" else (words, None)
            run = relqa(*words[1:])
            assert run.exit_code == 0, f"{line}\n{run.output}"
            if target:
                Path(target).write_bytes(run.stdout_bytes)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, relqa, tmp_path):
    """In order, in a folder that holds the examples and their index."""
    shutil.copytree(HANDBOOK.parent, tmp_path / "examples")
    assert relqa("index", "examples/handbook").exit_code == 0
    names = {}
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language != "python":
            for line in shell_lines(language, code):
                run_line(line, relqa)
        else:
            program = compile(code, page.name, "exec")
            if "://" not in code:  # it needs no server
                exec(program, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(("name", "command"), [*commands()], ids=[name for name, _ in commands()])
def test_every_command_and_option_is_documented(name, command):
    reference = (ROOT / "docs" / "cli.md").read_text(encoding="utf-8")
    options = [max(param.opts, key=len) for param in command.params if isinstance(param, click.Option)]
    assert [text for text in (name, *options) if not re.search(rf"`{text}[` ]", reference)] == []
    assert f"Example: {name}" in command.epilog


def test_every_public_name_is_documented():
    reference = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("api.md", "parser.md"))
    methods = [name for name in dir(qa.Collection) if not name.startswith("_")]
    names = [*qa.__all__, *relations.__all__, *parser.__all__, *methods]
    assert [name for name in names if not re.search(rf"[`.]{name}[`(]", reference)] == []
