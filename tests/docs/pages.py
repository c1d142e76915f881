"""Reads a Markdown page: its commands, sample output, links and anchors."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.M | re.S)
OUR_COMMAND = re.compile(r"(\$ )?(sudo )?(nvmepower|scripts/run) ")
SEPARATORS = {"&&", "||", "|", ";", "{", "}"}


@dataclass
class Command:
    words: list[str]  # without sudo
    status: int = 0  # from a comment such as "# exits 1"
    sample: str | None = None  # the output that is shown, in which "..." stands for any lines

    def __str__(self) -> str:
        return " ".join(self.words)


def split_commands(line: str) -> list[Command]:
    code, _, comment = line.partition(" # ")
    status = re.search(r"\bexits (\d)", comment)
    lexer = shlex.shlex(code, posix=True, punctuation_chars="&|;<>")
    lexer.whitespace_split = True
    lexer.commenters = ""
    commands = [Command([])]
    for word in lexer:
        if word in SEPARATORS:
            commands.append(Command([]))
        elif commands[-1].words or word != "sudo":
            commands[-1].words.append(word)
    commands[-1].status = int(status[1]) if status else 0
    return [each for each in commands if each.words and each.words[0][0] not in "#>"]


def console_commands(block: str) -> list[Command]:
    commands = []
    for entry in re.split(r"^\$ ", block, flags=re.M)[1:]:
        line, _, sample = entry.partition("\n")
        commands += split_commands(line)
        commands[-1].sample = sample if sample.strip() else None
    return commands


def sample_matches(sample: str, output: str) -> bool:
    lines = sample.rstrip().splitlines()
    pattern = "".join(r"(?:.*\n)*?" if each == "..." else re.escape(each) + "\n" for each in lines)
    return bool(re.fullmatch(pattern, re.sub(r" +\n", "\n", output)))


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = path.read_text(encoding="utf-8")
        self.blocks: list[tuple[str, str]] = FENCE.findall(text)
        self.prose = FENCE.sub("", text)

    def commands(self) -> list[Command]:
        """Those of its `sh` and `console` blocks, in order. A whole script is left alone."""
        commands = []
        for language, block in self.blocks:
            if language == "console":
                commands += console_commands(block)
            elif language == "sh" and not block.startswith("#!"):
                for line in block.replace("\\\n", " ").splitlines():
                    commands += split_commands(line)
        return commands

    def stray_lines(self) -> list[str]:
        """Commands and simulated output in blocks that commands() does not read."""
        lines = re.findall(r"^    +(.*)", self.prose, re.M)
        for language, block in self.blocks:
            if language not in ("sh", "console"):
                lines += block.splitlines()
        return [each for each in lines if OUR_COMMAND.match(each) or each.startswith("[simulated]")]

    def code_spans(self) -> list[str]:
        return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", self.prose)]

    def links(self) -> list[str]:
        targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]+`", "", self.prose))
        return [target for target in targets if "://" not in target]

    def anchors(self) -> set[str]:
        headings = re.findall(r"^#+ (.*)", self.prose, re.M)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    def broken_links(self) -> list[str]:
        broken = []
        for link in self.links():
            name, _, anchor = link.partition("#")
            target = self.path.parent / name if name else self.path
            if not target.exists() or (anchor and anchor not in Page(target).anchors()):
                broken.append(link)
        return broken
