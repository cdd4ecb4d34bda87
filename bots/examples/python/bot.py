#!/usr/bin/env python3
"""A starter bot that speaks the Gomocup protocol. Fill in choose_move.

    tictactoe tournament easy mine="python3 bot.py" --games 20
    tictactoe bot http://localhost:8080 --name mine -- python3 bot.py

Standard output belongs to the protocol, so debug with print(..., file=sys.stderr).
"""

import sys

EMPTY, ME, OPPONENT = 0, 1, 2

Board = list[list[int]]  # board[y][x], from 0 at the top left
Cell = tuple[int, int]  # x, y


def choose_move(board: Board, line_length: int, seconds: float) -> Cell:
    """Return a free cell within about that many seconds.

    This one wins if it can, blocks if it must, and otherwise keeps to the middle.
    """
    width, height = len(board[0]), len(board)
    free = [(x, y) for y in range(height) for x in range(width) if board[y][x] == EMPTY]
    for player in (ME, OPPONENT):
        for cell in free:
            if longest_line(board, cell, player) >= line_length:
                return cell
    return min(free, key=lambda c: abs(2 * c[0] + 1 - width) + abs(2 * c[1] + 1 - height))


def longest_line(board: Board, cell: Cell, player: int) -> int:
    """Return the length of the longest line that player would make by taking cell."""

    def run(dx: int, dy: int) -> int:
        x, y, length = cell[0] + dx, cell[1] + dy, 0
        while 0 <= y < len(board) and 0 <= x < len(board[y]) and board[y][x] == player:
            x, y, length = x + dx, y + dy, length + 1
        return length

    return max(run(dx, dy) + 1 + run(-dx, -dy) for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)))


def numbers(text: str) -> list[int]:
    return [int(part) for part in text.split(",")]


def main() -> None:
    """Answer the manager's commands. Nothing here needs changing."""
    board: Board = []
    line_length, seconds = 5, 1.0
    lines = (line.strip().upper() for line in sys.stdin if line.strip())
    for line in lines:
        command, _, rest = line.partition(" ")
        answer = "OK"
        if command == "END":
            return
        if command == "INFO":
            key, _, value = rest.partition(" ")
            if key == "TIMEOUT_TURN":
                seconds = int(value) / 1000
            continue
        if command in ("RESTART", "BOARD"):
            board = [[EMPTY] * len(row) for row in board]

        if command == "LINELENGTH":
            line_length = int(rest)
        elif command in ("START", "RECTSTART"):
            size = numbers(rest)
            board = [[EMPTY] * size[0] for _ in range(size[-1])]
        elif command == "TURN":
            x, y = numbers(rest)
            board[y][x] = OPPONENT
        elif command == "BOARD":
            for stone in iter(lines.__next__, "DONE"):
                x, y, owner = numbers(stone)
                board[y][x] = owner
        elif command == "ABOUT":
            answer = 'name="starter", version="1"'
        elif command not in ("BEGIN", "RESTART"):
            answer = "UNKNOWN"

        if command in ("BEGIN", "TURN", "BOARD"):
            x, y = choose_move([row[:] for row in board], line_length, seconds)
            if 0 <= y < len(board) and 0 <= x < len(board[y]):  # or the manager will say so
                board[y][x] = ME
            answer = f"{x},{y}"
        print(answer, flush=True)


if __name__ == "__main__":
    main()
