"""Expression trees: their operators, their value and how they read.

No score is ever infinite or NaN. Leaves are at most MAX_CONSTANT in size and no divisor is
below its reciprocal, so a tree of n leaves is at most MAX_CONSTANT ** n, and n is at most 85.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

# A constant, a feature's name, or a tuple of an operator's name and then its operands.
Genome: TypeAlias = float | str | tuple[Any, ...]
# From each feature's value for each move, and the number of moves, to a score for each move.
Scorer: TypeAlias = Callable[[Mapping[str, Sequence[float]], int], Iterable[float]]

MAX_DEPTH = 16
MAX_SIZE = 127
MAX_CONSTANT = 1000

SUM, PRODUCT, SIGN, ATOM = range(4)  # How tightly each binds in a formula.


class Operator(NamedTuple):
    arity: int
    apply: Callable[..., float]
    binding: int


def _divide(dividend: float, divisor: float) -> float:
    return dividend / divisor if abs(divisor) >= 1 / MAX_CONSTANT else dividend * MAX_CONSTANT


def _if_negative(test: float, then: float, otherwise: float) -> float:
    return then if test < 0 else otherwise


OPERATORS = {
    "+": Operator(2, operator.add, SUM),
    "-": Operator(2, operator.sub, SUM),
    "*": Operator(2, operator.mul, PRODUCT),
    "/": Operator(2, _divide, PRODUCT),
    "min": Operator(2, min, ATOM),
    "max": Operator(2, max, ATOM),
    "neg": Operator(1, operator.neg, SIGN),
    "ifneg": Operator(3, _if_negative, ATOM),
}


def scorer(genome: Genome) -> Scorer:
    """Return the genome as nested closures, which score moves quicker than a walk of its tree."""
    if isinstance(genome, str):
        return lambda features, moves: features[genome]
    if not isinstance(genome, tuple):
        return lambda features, moves: [genome] * moves
    apply, operands = OPERATORS[genome[0]].apply, list(map(scorer, genome[1:]))
    if len(operands) == 2:
        left, right = operands
        return lambda features, moves: map(apply, left(features, moves), right(features, moves))
    return lambda features, moves: map(apply, *[operand(features, moves) for operand in operands])


def evaluate(genome: Genome, features: Mapping[str, Sequence[float]], moves: int) -> list[float]:
    """Return a score for each move, given each feature's value for each move."""
    return list(scorer(genome)(features, moves))


def operands_of(genome: Genome) -> tuple[Genome, ...]:
    return genome[1:] if isinstance(genome, tuple) else ()


def subtrees(genome: Genome) -> Iterator[Genome]:
    """Yield every node, each before its operands."""
    yield genome
    for operand in operands_of(genome):
        yield from subtrees(operand)


def size(genome: Genome) -> int:
    """Return the number of nodes."""
    return 1 + sum(map(size, operands_of(genome)))


def depth(genome: Genome) -> int:
    return 1 + max(map(depth, operands_of(genome)), default=0)


def formula(genome: Genome, within: int = SUM) -> str:
    """Return text such as `territory + 0.5 * (food - danger)`, with no needless brackets."""
    if isinstance(genome, str):
        return genome
    if not isinstance(genome, tuple):
        return repr(genome).removesuffix(".0")
    name, *operands = genome
    binding = OPERATORS[name].binding
    if binding == ATOM:
        text = f"{name}({', '.join(map(formula, operands))})"
    elif binding == SIGN:
        text = f"-{formula(operands[0], ATOM)}"
    else:
        right = formula(operands[1], binding if name in "+*" else binding + 1)
        text = f"{formula(operands[0], binding)} {name} {right}"
    return text if binding >= within else f"({text})"
