"""What a run has finished, kept in the output folder under keys that name everything it depends on."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgpack  # srsly's copy searches the entry points at every call, which took two fifths of a run
from filelock import FileLock, Timeout

FOLDER = ".spacy-claims"


def pack(value: Any) -> bytes:
    return zlib.compress(msgpack.packb(value), 1)


def unpack(data: bytes) -> Any:
    return msgpack.unpackb(zlib.decompress(data))


def digest(*parts: Any) -> str:
    return hashlib.sha256(msgpack.packb(parts)).hexdigest()[:32]


def digest_files(paths: Iterable[Path]) -> str:
    digests = []
    for path in paths:
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").digest())
    return digest(*digests)


class Cache:
    """Only the process that holds the folder's lock opens it: workers hand their results to that one."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def __contains__(self, key: str) -> bool:
        return self._connection.execute("SELECT 1 FROM entries WHERE key = ?", (key,)).fetchone() is not None

    def __getitem__(self, key: str) -> bytes:
        return self._connection.execute("SELECT value FROM entries WHERE key = ?", (key,)).fetchone()[0]

    def update(self, entries: Mapping[str, bytes]) -> None:
        """All or none, so that a resumed run forms the same batches and gets the same scores to the last bit."""
        with self._connection:
            self._connection.executemany("INSERT OR IGNORE INTO entries VALUES (?, ?)", entries.items())


@contextmanager
def locked(out: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, however that happens."""
    lock = FileLock(out / FOLDER / "lock")
    (out / FOLDER).mkdir(parents=True, exist_ok=True)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise OSError(f"Another run is writing into {out}. Wait for it to end, or choose another folder.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def open_cache(out: Path) -> Iterator[Cache]:
    path = out / FOLDER / "cache.sqlite"
    try:
        with locked(out), closing(sqlite3.connect(path)) as connection:
            connection.executescript(
                "PRAGMA locking_mode = EXCLUSIVE;"  # needs no shared memory, which network drives lack
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value BLOB NOT NULL);"
            )
            yield Cache(connection)
    except sqlite3.OperationalError as error:
        raise OSError(
            f"Could not write to {path}: {error}. If the disk is full, make room: the same command goes on from here."
        ) from error
    except sqlite3.DatabaseError as error:
        raise OSError(f"{path} is damaged ({error}). Delete it, and the next run starts afresh.") from error
