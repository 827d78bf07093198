from functools import cache

import pytest

from released.recordings import RELEASES, unpack


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """The folder that record.py wrote for a release."""
    return request.param


@pytest.fixture(scope="session")
def unpack_once(tmp_path_factory):
    return cache(lambda archive: unpack(archive, tmp_path_factory.mktemp("released")))


@pytest.fixture
def unpacked(release, unpack_once):
    """The folder of a user of that release. Tests share it, so they must not change it."""
    return unpack_once(release / "files.tar.xz")
