"""Sizes for the open dims of a model's inputs."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from random import Random

from fuzzer.graph.case import Case, name_of
from fuzzer.graph.edits.extents import Dim, open_dims
from fuzzer.loading.dim_names import extent_of, terms_of
from fuzzer.loading.inputs import OPEN_EXTENT, Shapes

Sizes = dict[str, int]  # by the name of a dim; one that has none goes by its place, as `x[0]`

# One; unequal; prime; and wider than a vector, with some cells left over.
KINDS_OF_SIZE = ((1,), (1, 3, 4, 6, 8), (5, 7, 11, 13), (17, 20, 33, 34))
MOST_CHANGED_ALONE = 3


def sizes_of(case: Case) -> Sizes:
    """Those of the first input set."""
    return {_name(dim, name): dim.extent for dim, name in open_dims(case)}


def draw_sizes(case: Case, fixed: Mapping[str, int], rng: Random) -> Iterator[Iterator[Sizes]]:
    """For each kind of size, choices to try in turn, since a model may reject any of them."""
    declared = sizes_of(case)
    names = dict.fromkeys(
        term for dim, name in open_dims(case) for term in terms_of(name or "") or [_name(dim, name)]
    )
    first = {name: declared.get(name, OPEN_EXTENT) for name in names} | dict(fixed)
    free = [name for name in names if name not in fixed]
    rng.shuffle(free)
    for kind in KINDS_OF_SIZE if free else ():
        extents = sorted(rng.sample(kind, min(len(free), len(kind))))
        free = free[::-1]  # so that no dim is always the larger one
        yield _choices(first, free, extents)


def shapes_at(case: Case, sizes: Sizes) -> Shapes:
    shapes = {name: list(data.shape) for name, data in case.input_sets[0].items()}
    for dim, name in open_dims(case):
        shapes[name_of(dim.leaf)][dim.axis] = extent_of(_name(dim, name), sizes, dim.extent)
    return shapes


def _choices(first: Sizes, free: Sequence[str], extents: Sequence[int]) -> Iterator[Sizes]:
    """Each dim with a size of its own; then equal dims kept equal; then one dim changed alone."""
    yield first | dict(zip(free, cycle(extents)))
    replacements = dict(zip((first[name] for name in free), cycle(extents)))
    yield first | {name: replacements[first[name]] for name in free}
    for name in free[:MOST_CHANGED_ALONE]:
        yield first | {name: extents[0]}


def _name(dim: Dim, name: str | None) -> str:
    return name or f"{name_of(dim.leaf)}[{dim.axis}]"
