"""Runs the program, and knows from its help which commands and options it has."""

from __future__ import annotations

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

# No quirks or limit sets from this machine, and the same text on any.
ENVIRONMENT = {**os.environ, "NVMEPOWER_DATA_DIR": "", "LC_ALL": "C.UTF-8"}
ENVIRONMENT.pop("COLUMNS", None)


class Fault(Exception):
    """Something that a page has wrong."""


@dataclass
class Call:
    command: str
    operands: list[str]
    options: list[tuple[str, str | None]]
    input_name: str | None = None

    def value(self, option: str) -> str | None:
        return dict(self.options).get(option)

    def set(self, option: str, value: str) -> None:
        self.options = [each for each in self.options if each[0] != option] + [(option, value)]

    def arguments(self) -> list[str]:
        options = [
            word for name, value in self.options for word in (name, value) if word is not None
        ]
        fence = ["--"] if any(each.startswith("-") for each in self.operands) else []
        return [*self.command.split(), *options, *fence, *self.operands]


class Program:
    def __init__(self, path: Path) -> None:
        self.path = path
        overview = self.run(["--help"]).stdout.partition("\nTargets")[0]
        # tools/commands/ps_get.c is "ps get", and wake_latency.c is "wake-latency".
        sources = Path(__file__).resolve().parents[2].glob("tools/commands/*.c")
        names = sorted((each.stem.replace("_", "[ -]") for each in sources), key=len, reverse=True)
        self.commands = set(re.findall(f"^  ({'|'.join(names)})", overview, re.M))
        self.options = {command: self.read_options(command) for command in self.commands}

    def run(
        self, arguments: list[str], folder: Path | None = None, text: str = ""
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.path, *arguments],
            cwd=folder,
            env=ENVIRONMENT,
            input=text,
            capture_output=True,
            encoding="utf-8",
        )

    def read_options(self, command: str) -> dict[str, bool]:
        """Whether each takes a value."""
        text = self.run([*command.split(), "--help"]).stdout
        rows = re.findall(r"^  (?:(-\w), )?(--[\w-]+)( \S)?", text, re.M)
        return {name: bool(value) for short, long, value in rows for name in (short, long) if name}

    def parse(self, words: list[str]) -> Call:
        """Sorts what follows the program's name, as its help describes it."""
        length = 2 if " ".join(words[:2]) in self.commands else 1
        call = Call(" ".join(words[:length]), [], [])
        if call.command not in self.commands:
            raise Fault(f"no command '{call.command}'")
        known = self.options[call.command]
        rest = iter(words[length:])
        options_ended = False
        for word in rest:
            name, equals, value = word.partition("=")
            if word == "<":
                call.input_name = next(rest)
            elif word == ">":
                next(rest)
            elif options_ended or word == "-" or not word.startswith("-"):
                call.operands.append(word)
            elif word == "--":
                options_ended = True
            elif name not in known:
                raise Fault(f"{call.command} has no option {name}")
            elif known[name] and not equals:
                call.options.append((name, next(rest, None)))
            else:
                call.options.append((name, value if equals else None))
        return call
