"""The variation operators: random genomes, crossover, mutation and simplification."""

from collections.abc import Generator, Sequence
from random import Random

from snakesaver.arena.evolution.behaviour import behaviour
from snakesaver.arena.genomes.features import FEATURES, SAME_FOR_EVERY_MOVE
from snakesaver.arena.genomes.tree import (
    MAX_CONSTANT,
    OPERATORS,
    Genome,
    evaluate,
    operands_of,
    size,
    subtrees,
)

ALL_FEATURES = tuple(FEATURES)
# Those that differ between moves under the standard rules.
MOVE_FEATURES = tuple(name for name in FEATURES if name not in (*SAME_FOR_EVERY_MOVE, "hazard"))
# Sums are favoured because they blend two preferences, where the rest tend to replace one.
OPERATOR_ODDS = {"+": 6, "-": 4, "*": 4, "/": 1, "min": 1, "max": 1, "neg": 1, "ifneg": 1}
WEIGHTS = (0.1, 0.2, 0.3, 0.5, 2.0, 3.0, 5.0)


def random_genome(rng: Random, levels: int, features: Sequence[str] = ALL_FEATURES) -> Genome:
    """Return a random tree of this depth."""
    if levels == 1:
        return rng.choice(WEIGHTS) if rng.random() < 0.15 else rng.choice(features)
    name = _random_operator(rng)
    heights = [levels - 1, *(rng.randrange(1, levels) for _ in range(OPERATORS[name].arity - 1))]
    rng.shuffle(heights)
    return (name, *(random_genome(rng, height, features) for height in heights))


def crossover(mother: Genome, father: Genome, rng: Random) -> Genome:
    """Return the mother, with one subtree swapped for one of the father's."""
    return _replaced(mother, rng.randrange(size(mother)), _any_subtree(father, rng))


def mutate(genome: Genome, rng: Random) -> Genome:
    """Return the genome with one random change."""
    change = rng.choice((_add_term, _add_term, _reweigh, _reweigh, _swap_node, _prune, _regrow))
    # Half the new terms go on the whole genome, where they disturb it least.
    index = 0 if change is _add_term and rng.random() < 0.5 else rng.randrange(size(genome))
    return _replaced(genome, index, change(list(subtrees(genome))[index], rng))


def with_new_feature(genome: Genome, rng: Random) -> Genome:
    """Return the genome plus or minus a feature that tells moves apart, if possible a new one."""
    lacking = [name for name in MOVE_FEATURES if name not in subtrees(genome)]
    term = ("*", rng.choice((0.2, 0.5, 1.0, 3.0)), rng.choice(lacking or MOVE_FEATURES))
    return (rng.choice("+-"), genome, term)


def tidied(genome: Genome) -> Genome:
    """Return the genome with its constants worked out and its weights in front."""
    if not isinstance(genome, tuple):
        return genome
    node: Genome = (genome[0], *map(tidied, genome[1:]))
    if all(isinstance(operand, float) for operand in operands_of(node)):
        return _constant(evaluate(node, {}, 1)[0])
    match node:
        case ("+" | "-" as name, first, ("neg", second)):
            return tidied(("+" if name == "-" else "-", first, second))
        case ("+", first, second) if first == second:
            return tidied(("*", 2.0, first))
        case ("*", other, float(weight)):
            return tidied(("*", weight, other))
        case ("*", float(weight), ("*", float(inner), other)):
            return tidied(("*", _constant(weight * inner), other))
    return node


def pruned(genome: Genome) -> Generator[None, None, Genome]:
    """Return the genome without the parts that change no choice, pausing after each try."""
    wanted, index = behaviour(genome), 0
    while index < len(nodes := list(subtrees(genome))):
        for operand in operands_of(nodes[index]):
            yield
            if behaviour(shorter := _replaced(genome, index, operand)) == wanted:
                genome = shorter
                break
        else:
            index += 1
    return tidied(genome)


def _add_term(node: Genome, rng: Random) -> Genome:
    term: Genome = rng.choice(ALL_FEATURES)
    if rng.random() < 0.7:
        term = ("*", rng.choice((*WEIGHTS, *SAME_FOR_EVERY_MOVE)), term)
    return (rng.choice("++-"), node, term)


def _reweigh(node: Genome, rng: Random) -> Genome:
    return ("*", rng.choice((0.3, 0.5, 0.7, 1.5, 2.0, 3.0)), node)


def _swap_node(node: Genome, rng: Random) -> Genome:
    if not isinstance(node, tuple):
        return random_genome(rng, 1)
    alike = [name for name, each in OPERATORS.items() if each.arity == len(node) - 1]
    return (rng.choice(alike), *node[1:])


def _prune(node: Genome, rng: Random) -> Genome:
    return rng.choice(operands_of(node) or (0.0,))


def _regrow(node: Genome, rng: Random) -> Genome:
    return random_genome(rng, rng.randint(1, 3))


def _random_operator(rng: Random) -> str:
    return rng.choices(list(OPERATOR_ODDS), list(OPERATOR_ODDS.values()))[0]


def _any_subtree(genome: Genome, rng: Random) -> Genome:
    return rng.choice(list(subtrees(genome)))


def _constant(value: float) -> float:
    """Return the value to two figures, as games cannot tell finer differences apart."""
    return float(f"{max(-MAX_CONSTANT, min(MAX_CONSTANT, round(value, 3))):.2g}") + 0.0


def _replaced(genome: Genome, index: int, graft: Genome) -> Genome:
    """Return the genome with `graft` in place of node `index`, in the order of `subtrees`."""
    if index == 0 or not isinstance(genome, tuple):
        return graft
    name, *operands = genome
    place, index = 0, index - 1
    while index >= (passed := size(operands[place])):
        place, index = place + 1, index - passed
    operands[place] = _replaced(operands[place], index, graft)
    return (name, *operands)
