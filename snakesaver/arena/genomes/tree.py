"""Expression trees: their operators, their value and how they read.

No score is ever infinite or NaN. Leaves are at most MAX_CONSTANT in size and no divisor is
below its reciprocal, so a tree of n leaves is at most MAX_CONSTANT ** n, and n is at most 85.
"""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

# A constant, a sense's name, or a tuple of an operator's name and then its operands.
Genome: TypeAlias = float | str | tuple[Any, ...]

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


def evaluate(genome: Genome, senses: Mapping[str, Sequence[float]], moves: int) -> Sequence[float]:
    """A score for each move, from each sense's value for each move."""
    if isinstance(genome, str):
        return senses[genome]
    if isinstance(genome, tuple):
        operands = [evaluate(operand, senses, moves) for operand in genome[1:]]
        return list(map(OPERATORS[genome[0]].apply, *operands))
    return [genome] * moves


def operands_of(genome: Genome) -> tuple[Genome, ...]:
    return genome[1:] if isinstance(genome, tuple) else ()


def subtrees(genome: Genome) -> Iterator[Genome]:
    """Each node comes before its operands."""
    yield genome
    for operand in operands_of(genome):
        yield from subtrees(operand)


def size(genome: Genome) -> int:
    return 1 + sum(map(size, operands_of(genome)))


def depth(genome: Genome) -> int:
    return 1 + max(map(depth, operands_of(genome)), default=0)


def formula(genome: Genome, within: int = SUM) -> str:
    """As in `territory + 0.5 * (food - danger)`, with brackets only where they are needed."""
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
