class ShiftlockError(Exception):
    """A problem that the person who ran the command can mend. Its text says how."""
