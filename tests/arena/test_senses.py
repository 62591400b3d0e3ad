import pytest

from snakesaver.arena.senses import Senses
from snakesaver.grid.floods import find_route, flood
from tests.arena.positions import scrambled

POSITIONS = list(map(scrambled, range(300)))


def steps_by_hand(board, start, free):
    steps, queue = {start: 0}, [start]
    for cell in queue:
        for onward in board.neighbours[cell]:
            if board.bit[onward] & free and onward not in steps:
                steps[onward] = steps[cell] + 1
                queue.append(onward)
    return steps


def test_floods_and_routes_agree_with_a_plain_search_on_wrapped_boards_too():
    for position in POSITIONS:
        board, free, head = position.board, Senses(position).free, position.snakes[0].body[0]
        expected = steps_by_hand(board, head, free)
        layers = flood(board, board.bit[head], free)
        assert sum(map(int.bit_count, layers)) == len(expected)
        for cell, steps in expected.items():
            route = find_route(board, board.bit[head], free, (), board.bit[cell])
            assert [expected[each] for each in route] == list(range(steps + 1))
            assert all(board.distance(*route[i : i + 2]) == 1 for i in range(steps))


@pytest.mark.parametrize("enough", [None, 1, 5])
def test_room_is_the_size_of_a_flood_up_to_what_is_enough(enough):
    for senses in map(Senses, POSITIONS):
        for cell in senses.exits(senses.snakes[0]):
            layers = flood(senses.board, senses.board.bit[cell], senses.passable, senses.releases)
            assert senses.room(cell, enough) == min(sum(map(int.bit_count, layers)), enough or 99)


def test_territories_worked_out_together_are_those_worked_out_alone():
    for senses in map(Senses, POSITIONS):
        snake = senses.snakes[0]
        exits = senses.exits(snake)
        assert senses.territories(snake, exits) == [senses.territory(snake, [c]) for c in exits]
