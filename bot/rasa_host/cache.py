"""Folders that are slow to build, shared by every home and named after their inputs."""

from __future__ import annotations

import hashlib
import shutil
import tempfile
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path

from filelock import AsyncFileLock


def fingerprint(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(content).digest())
    return digest.hexdigest()[:16]


async def built_once(folder: Path, product: str, build: Callable[[Path], Awaitable[None]]) -> Path:
    """Return `folder / product`, first calling `build` on an empty folder if it is missing.

    The folder gets its name only when the build has succeeded, so no later start meets half of one.
    """
    async with AsyncFileLock(f"{folder}.lock"):
        if not (folder / product).exists():
            for leftover in (folder, *folder.parent.glob(f"{folder.name}.draft-*")):
                shutil.rmtree(leftover, ignore_errors=True)
            draft = Path(tempfile.mkdtemp(prefix=f"{folder.name}.draft-", dir=folder.parent))
            try:
                await build(draft)
                draft.rename(folder)  # noqa: ASYNC240
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return folder / product
