"""Records that cannot be read. They are reported together, once the others of their file have been given."""

from ..errors import UnreadableError

_SHOWN = 5


class Faults:
    def __init__(self) -> None:
        self.count = 0
        self._shown: list[str] = []

    def add(self, place: str, cause: str) -> None:
        self.count += 1
        if self.count <= _SHOWN:
            self._shown.append(f"{place}: {cause.rstrip('.')}")

    def report(self, advice: str = "Mend the file there, or export it again.") -> None:
        if self.count:
            more = f"; and {self.count - _SHOWN:,} more" if self.count > _SHOWN else ""
            records = "1 record was" if self.count == 1 else f"{self.count:,} records were"
            raise UnreadableError(f"{records} left out ({'; '.join(self._shown)}{more}).", advice)
