"""What goes wrong, and what makes a result doubtful."""

BAD_INPUT = 2  # the exit status


class Error(Exception):
    """A command gave no result, as when the disk is full. A failed gate is no error."""

    __module__ = "trundle"


class InputError(Error, ValueError):
    """A fault in a study, a file or an option.

    Attributes:
        cause: What is wrong.
        key: The key or option at fault, if one is known.
        place: The file and line, if they are known.
    """

    __module__ = "trundle"

    def __init__(self, message: str, cause: str | None = None, key: str | None = None,
                 place: str | None = None) -> None:
        super().__init__(message)
        self.cause = cause or message
        self.key = key or None
        self.place = place or None


class Caveat(UserWarning):
    """A reason to trust a result less, such as a guessed value or a gate that was not judged."""

    __module__ = "trundle"


def error_from(status: int, *parts: str | bytes | None) -> Error:
    """The parts are the message, the cause, the key and the place. They may quote a bad file."""
    message, *rest = (each.decode(errors="replace") if isinstance(each, bytes) else each or ""
                      for each in parts)
    return InputError(message, *rest) if status == BAD_INPUT else Error(message)
