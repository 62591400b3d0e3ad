from random import Random

import pytest

from snakesaver.grid.board import Board
from snakesaver.grid.streets import PHASES, Streets
from snakesaver.solo.players.planner.distances import BitParallelSearch


def every_body(streets, body):
    """`body` and each longer snake that grows from it along the streets."""
    yield body
    for cell in streets.exits[body[-1]]:
        if cell not in body:
            yield from every_body(streets, [*body, cell])


def random_body(streets, rng):
    body = [rng.choice(streets.board.cells)]
    for _ in range(rng.randrange(streets.board.area - 1)):
        if exits := [cell for cell in streets.exits[body[-1]] if cell not in body]:
            body.append(rng.choice(exits))
    return body


def first_arrivals(streets, body):
    """A plain breadth-first search: the step on which each cell is first entered."""
    opens_at = {cell: step for step, cell in enumerate(body, 1)}
    arrivals, frontier = {body[-1]: 0}, [body[-1]]
    for cell in frontier:
        for onward in streets.exits[cell]:
            if onward not in arrivals and opens_at.get(onward, 0) <= arrivals[cell] + 1:
                arrivals[onward] = arrivals[cell] + 1
                frontier.append(onward)
    return arrivals


RING = Board(6, 6, [(x, y) for x in (2, 3) for y in (2, 3)])


@pytest.mark.parametrize("board", [Board(4, 4), Board(4, 6), Board(6, 4), Board(6, 6), RING])
def test_every_snake_on_the_streets_can_move_and_can_reach_every_cell(board):
    streets = Streets(board)
    # A half turn maps the streets onto themselves, so tails in the top half cover every case.
    for tail in streets.board.cells[: streets.board.area // 2]:
        for body in every_body(streets, [tail]):
            assert any(cell not in body[1:] for cell in streets.exits[body[-1]])
            assert len(first_arrivals(streets, body)) == streets.board.area


@pytest.mark.parametrize("size", [(4, 4), (6, 10), (12, 8)])
def test_shortest_route_is_legal_and_as_short_as_a_plain_search(size):
    board, rng = Board(*size), Random(1)
    streets = Streets(board)
    for _ in range(60):
        body = random_body(streets, rng)
        free, arrivals = board.everywhere ^ board.mask(body), first_arrivals(streets, body)
        for food in set(board.cells) - set(body):
            releases = [board.bit[c] for c in body]
            route = streets.shortest_route(body[-1], free, releases, board.bit[food])
            assert route[-1] == food
            assert len(route) == arrivals[food]
            snake = body
            for cell in route:
                assert cell in streets.exits[snake[-1]]
                assert cell not in snake[1:]
                snake = [*snake[1:], cell]


def test_shortest_route_is_empty_when_the_goal_never_opens():
    board = Board(4, 4)
    start, goal = board.cell(0, 0), board.bit[board.cell(3, 3)]
    assert Streets(board).shortest_route(start, board.everywhere ^ goal, (), goal) == []


def test_twins_share_their_exits_and_each_step_adds_one_to_the_phase():
    streets = Streets(Board(8, 6))
    for cell in streets.board.cells:
        exits = streets.exits[cell]
        assert set(exits) == set(streets.exits[streets.twin[cell]]) or len(exits) == 1
        assert {streets.phase[c] for c in exits} == {(streets.phase[cell] + 1) % PHASES}


def test_a_board_with_an_odd_side_has_no_streets():
    with pytest.raises(ValueError, match="both sides even"):
        Streets(Board(5, 4))


def plain_mean_distance(streets, starts, body, rounds):
    opens_at = {cell: step for step, cell in enumerate(body, 1)}
    phase = (streets.phase[starts[0]] + 1) % PHASES
    targets = [c for c in streets.board.cells if streets.phase[c] == phase and c not in body]
    distances = []
    for start in starts:
        frontier, found = {start}, {}
        for step in range(PHASES * rounds):
            exits = (c for cell in frontier for c in streets.exits[cell])
            frontier = {c for c in exits if opens_at.get(c, 0) <= step + 1}
            found = dict.fromkeys(frontier, step) | found
        distances += [found.get(cell, PHASES * rounds) for cell in targets]
    return sum(distances) / len(distances) if distances else 0


@pytest.mark.parametrize("size", [(4, 4), (6, 10), (12, 8), (14, 4)])
def test_bit_parallel_search_agrees_with_a_search_on_sets(size):
    streets, rng = Streets(Board(*size)), Random(2)
    search = BitParallelSearch(streets, 3)
    for _ in range(80):
        body, phase, rounds = random_body(streets, rng), rng.randrange(PHASES), rng.randint(1, 12)
        in_phase = [cell for cell in streets.board.cells if streets.phase[cell] == phase]
        starts = rng.sample(in_phase, rng.randint(1, 3))
        measured = search.mean_distance(starts, search.pack(body), body, rounds)
        assert measured == pytest.approx(plain_mean_distance(streets, starts, body, rounds))
