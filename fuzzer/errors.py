"""Errors that are meant for the user. Each message is one line: what, why, and the way out."""


class MutagraphError(Exception):
    """The work could not be done."""


class UsageError(MutagraphError):
    """An argument or a file that the user gave cannot be used."""


class NoSuchFinding(UsageError):
    pass


class CannotStart(UsageError):
    def __init__(self, python: str, engine: str, problem: str) -> None:
        super().__init__(python, engine, problem)
        self.problem = problem

    def __str__(self) -> str:
        return "{} cannot run {}: {}".format(*self.args)


def first_line(error: object) -> str:
    """The start of another library's message, to quote in one of ours."""
    return str(error).strip().partition("\n")[0][:300]
