"""Follows a page of the manual in an empty folder: python tests/walk.py [PAGE].

The page is docs/house.md by default. This needs only the standard library, and tests whichever
odds-oracle is on PATH.

A block with a title is a file for the commands after it, or, as a `diff`, one change to that file.
In a `console` block, `...` is any text, and a command may end with `# exit N`.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

HOUSE = Path(__file__).resolve().parents[1] / "docs" / "house.md"
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.M | re.S)


class PageError(Exception):
    """What happened is not what the page shows."""


def follow(page, folder):
    """Writes the page's files and runs its commands. Returns how many commands there were."""
    count = 0
    for language, title, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "console":
            for example in re.split(r"^\$ ", body, flags=re.M)[1:]:
                command, _, shown = example.partition("\n")
                run(command, shown, folder)
                count += 1
        elif title and language == "diff":
            change(folder / title, body)
        elif title:
            (folder / title).parent.mkdir(parents=True, exist_ok=True)
            (folder / title).write_text(body, encoding="utf-8")
    return count


def change(path, diff):
    lines = diff.splitlines(keepends=True)
    old = "".join(line[1:] for line in lines if not line.startswith("+"))
    new = "".join(line[1:] for line in lines if not line.startswith("-"))
    text = path.read_text(encoding="utf-8")
    if text.count(old) != 1:
        raise PageError(
            f"{path.name} must have this once, but has it {text.count(old)} times:\n{old}"
        )
    path.write_text(text.replace(old, new), encoding="utf-8")


def run(command, shown, folder):
    result = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
    )
    stated = re.search(r"# exit (\d)$", command)
    status = int(stated[1]) if stated else 0
    pattern = re.escape(shown).replace(re.escape("...\n"), ".*").replace(re.escape("..."), ".*")
    if result.returncode != status or not re.fullmatch(pattern, result.stdout, re.S):
        raise PageError(
            f"$ {command}\nThe page has exit status {status}, and:\n{shown}"
            f"The command gave exit status {result.returncode}, and:\n{result.stdout}"
        )


if __name__ == "__main__":
    page = Path(sys.argv[1]) if sys.argv[1:] else HOUSE
    with tempfile.TemporaryDirectory() as scratch:
        try:
            count = follow(page, Path(scratch))
        except PageError as error:
            sys.exit(str(error))
    if not count:
        sys.exit(f"{page} has no commands.")
    print(f"The {count} commands of {page.name} do what it shows.")
