"""Checking the shape of a user's TOML or JSON, with errors in plain words."""

from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError


class Table(BaseModel):
    """A subclass declares the keys and their types. No other key is taken, and no value is cast."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    @classmethod
    def of(cls, content: object) -> Self:
        """Raises ValueError, with the first problem and where it is."""
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            raise ValueError(_first_problem(error)) from error


def _first_problem(error: ValidationError) -> str:
    # A misspelt key is also a missing one, and the spelling is what the user has to mend.
    problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    path = list(problem["loc"])
    match problem["type"]:
        case "extra_forbidden":
            said = f"there is no key {path.pop()!r:.100}"
        case "missing" | "too_short":
            said = f"it has no {path.pop()}"
        case "model_type" | "dict_type":
            said = "it should be a table"
        case _:
            said = problem["msg"].replace("Input should", "it should")
    where = " ".join(str(part + 1) if isinstance(part, int) else part for part in path)
    return f"{where}: {said}" if where else said
