class ShiftlockError(Exception):
    """A problem that the person who ran the command can mend. Its text says how."""


class Overridable(ShiftlockError):
    """A rule is in the way that a manager may set aside."""

    def __init__(self, why: str) -> None:
        super().__init__(f"{why} Add --override to do it anyway.")
        self.why = why
