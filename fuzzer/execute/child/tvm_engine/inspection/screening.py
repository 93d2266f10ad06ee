"""What an imported module shows without a build, which costs ten times the import."""

from typing import Any

from .values import bindings_of, dims_of, dtype_of, type_of


def looks_right(module: Any, expected: list[Any]) -> bool:
    """Whether its outputs have the dtypes and shapes in `expected`, as far as they are numbers."""
    main = module["main"]
    if not any(hasattr(binding.value, "op") for binding in bindings_of(main)):
        return False  # the importer has computed the values itself, and a build costs little
    returned = type_of(main.body)
    has_several = len(expected) > 1 and hasattr(returned, "fields")
    types = list(returned.fields) if has_several else [returned]
    return len(types) == len(expected) and all(map(_fits, types, expected))


def _fits(its_type: Any, expected: Any) -> bool:
    if expected is None or (dims := dims_of(its_type)) is None:
        return False
    dtype, shape = expected
    if dtype_of(its_type) != dtype or len(dims) != len(shape):
        return False
    return all(getattr(dim, "value", n) == n for dim, n in zip(dims, shape, strict=True))
