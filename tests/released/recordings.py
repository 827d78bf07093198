"""Reading the folders that record.py wrote."""

import json
import lzma
import tarfile
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/interface.json"))


def since(version):
    """Runs a test only for the releases that had what it opens."""
    later = [folder for folder in RELEASES if _numbers(folder.name) >= _numbers(version)]
    return pytest.mark.parametrize("release", later, indirect=True, ids=lambda folder: folder.name)


def _numbers(version):
    return [int(number) for number in version.split(".")]


def read_packed(path):
    return json.loads(lzma.decompress(path.read_bytes()))


def unpack(archive, folder):
    with tarfile.open(archive) as tar:
        tar.extraction_filter = getattr(tarfile, "data_filter", None)
        tar.extractall(folder)
    return folder
