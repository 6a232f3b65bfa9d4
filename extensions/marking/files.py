"""Files in a folder or a zip. None is read until it is needed, so a class may be of any size."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import IO, NamedTuple

_MOST_NESTED = 3
LARGEST_FILE = 200_000_000
ZIP = re.compile(r"(?i)\.zip(\.txt)?$")
# Someone with one name is often enrolled as ". Name", which is no hidden file.
_HIDDEN = re.compile(r"\.(?![. ])|__MACOSX|__pycache__|pyvenv\.cfg")


class File(NamedTuple):
    parts: tuple[str, ...]  # a zip counts as a folder, and a folder's own last part is empty
    open: Callable[[], IO[bytes]] = io.BytesIO
    size: int = 0
    fault: str = ""  # why it cannot be read

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    def read(self) -> bytes:
        if self.fault or self.size > LARGEST_FILE:
            raise ValueError(self.fault or f"it is larger than {LARGEST_FILE // 10**6} MB")
        try:
            with self.open() as stream:
                return stream.read(self.size)  # no more than it declares, however far it inflates
        except Exception as error:  # a damaged zip raises errors of many kinds
            raise ValueError(str(error) or "it is cut short") from None


@dataclass
class Allowance:
    """How much may be unpacked from a zip, and from the zips inside it."""

    size: int = 200_000_000
    count: int = 10_000
    used: tuple[int, int] = (0, 0)

    def spend(self, files: list[File]) -> list[File]:
        size, count = self.used[0] + sum(file.size for file in files), self.used[1] + len(files)
        if size > self.size or count > self.count:
            most = f"{self.size // 10**6:,} MB or {self.count:,} files"
            raise ValueError(f"it would unpack to more than {most}")
        self.used = size, count
        return files


def unzip(stream: IO[bytes], allowance: Allowance) -> list[File]:
    try:
        archive = zipfile.ZipFile(stream)
    except Exception:
        raise ValueError("it is damaged, or is not a zip") from None
    return allowance.spend(tidy(_member(archive, member) for member in archive.infolist()))


def expand(file: File, allowance: Allowance, depth: int = 1) -> Iterator[File]:
    """The file itself, or what it holds if it is a zip."""
    if not ZIP.search(file.parts[-1]):
        yield file
        return
    try:
        if depth > _MOST_NESTED:
            raise ValueError(f"zips may be nested only {_MOST_NESTED} deep")
        for member in unzip(io.BytesIO(file.read()), allowance):
            inner = member._replace(parts=file.parts + member.parts)
            yield from expand(inner, allowance, depth + 1) if member.parts[-1] else ()
    except ValueError as error:
        yield file._replace(fault=str(error))


def tidy(files: Iterable[File]) -> list[File]:
    """In order, without hidden files, checkpoints and what is deep in a virtual environment."""
    files = sorted(files, key=lambda file: file.parts)
    environments = {file.parts[:-1] for file in files if file.parts[-1] == "pyvenv.cfg"}
    return [
        file
        for file in files
        if file.fault or not any(map(_HIDDEN.match, file.parts))
        if not any(file.parts[:end] in environments for end in range(1, len(file.parts) - 1))
    ]


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> File:
    name = member.filename
    if not member.flag_bits & 0x800:  # many programs write UTF-8 and do not say so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    *folders, last = re.split(r"[/\\]", name)
    parts = *(folder for folder in folders if folder not in ("", ".")), last
    if ".." in parts or name.startswith("/"):
        return File((name,), fault="its path leads out of its folder")
    if member.flag_bits & 1 and last and not any(map(_HIDDEN.match, parts)):
        return File(parts, fault="it needs a password")
    return File(parts, partial(archive.open, member), member.file_size)
