"""Whether an imported module is worth a build, which costs ten times the import."""

import re
from collections import Counter
from typing import Any

from tvm import relax

from .inspection import attributes_of, data_of, dims_of, type_of

MOST_FORMS = 200_000
_ORDINARY_NUMBER = re.compile(r"(?<![\w.])(?:[2-9]|[1-9]\d)(?![\w.])")

_imported: Counter[int] = Counter()  # by the hash of a form


def is_dull(module: Any, pipeline: str, expected: list[Any], luck: float, traits: str) -> bool:
    """The nth module of one form is built one time in n, unless its outputs' types look wrong.

    `expected` has the dtype and shape of each output, and `luck` is uniform from 0 to 1.
    """
    main = module["main"]
    calls = [binding.value for block in main.body.blocks for binding in block.bindings]
    if not (form := [_form(call) for call in calls if hasattr(call, "op")]):
        return False  # the importer has computed the values itself
    if len(_imported) > MOST_FORMS:
        _imported.clear()
    _imported[key := hash((pipeline, traits, *form))] += 1
    returned = type_of(main.body)
    types = (
        list(returned.fields) if len(expected) > 1 and hasattr(returned, "fields") else [returned]
    )
    is_right = len(types) == len(expected) and all(map(_fits, types, expected))
    return is_right and luck * _imported[key] > 1


def _form(call: Any) -> str:
    """With no number but 0, 1, signs and large ones, and each scalar constant."""
    operands = [_operand(each) for each in call.args]
    text = f"{getattr(call.op, 'name', '')} {operands} {attributes_of(call.attrs)} {_operand(call)}"
    return _ORDINARY_NUMBER.sub("n", text)


def _operand(value: Any) -> Any:
    if isinstance(value, relax.Tuple):
        return [_operand(field) for field in value.fields]
    its_type = type_of(value)
    dims = dims_of(its_type) or getattr(its_type, "values", None) or ()
    numbers = [getattr(dim, "value", "?") for dim in dims]
    held = data_of(value) if not numbers else None
    return type(value).__name__, str(getattr(its_type, "dtype", "")), numbers, str(held)


def _fits(its_type: Any, expected: Any) -> bool:
    if expected is None or (dims := dims_of(its_type)) is None:
        return False
    dtype, shape = expected
    is_alike = str(getattr(its_type.dtype, "dtype", its_type.dtype)) == dtype
    return is_alike and [getattr(dim, "value", None) for dim in dims] == list(shape)
