"""The environment of lowest versions tries the bounds that the package states."""

import re
from configparser import ConfigParser

from support import ROOT


def test_tox_pins_every_dependency_and_extra_at_its_lower_bound():
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    stated = project[project.index("\ndependencies = [") : project.index("\ndev = [")]
    bounds = re.findall(r'"([\w-]+)(?:>=([\d.]+))?[";,]', stated)
    tox = ConfigParser(interpolation=None)
    tox.read(ROOT / "tox.ini", encoding="utf-8")
    assert set(tox["testenv:lowest"]["deps"].split()) == {f"{n}=={v}" for n, v in bounds}
