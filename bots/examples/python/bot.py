#!/usr/bin/env python3
"""A starter bot that speaks the Gomocup protocol. Fill in choose_move.

    tictactoe tournament easy mine="python3 bot.py" --games 20
    tictactoe bot http://localhost:8080 --name mine -- python3 bot.py

Debug with print: add --log-dir logs, and read logs/mine.stderr.log.
"""

import operator
import os
import sys
from typing import TextIO

EMPTY, ME, OPPONENT = 0, 1, 2

Board = list[list[int]]  # board[y][x], from 0 at the top left
Cell = tuple[int, int]  # x, y

INFO: dict[str, str] = {}  # what the manager has said, such as RULE


def choose_move(board: Board, line_length: int, seconds: float) -> Cell:
    """Return a free cell within about that many seconds.

    This one wins if it can, blocks if it must, and otherwise keeps to the middle.
    """
    width, height = len(board[0]), len(board)
    free = [(x, y) for y in range(height) for x in range(width) if board[y][x] == EMPTY]
    for player in (ME, OPPONENT):
        for cell in free:
            if wins(board, cell, player, line_length):
                return cell
    return min(free, key=lambda c: abs(2 * c[0] + 1 - width) + abs(2 * c[1] + 1 - height))


def wins(board: Board, cell: Cell, player: int, line_length: int) -> bool:
    """Return whether player would win by taking cell. Under rule 1, a longer line does not."""

    def run(dx: int, dy: int) -> int:
        x, y, length = cell[0] + dx, cell[1] + dy, 0
        while 0 <= y < len(board) and 0 <= x < len(board[y]) and board[y][x] == player:
            x, y, length = x + dx, y + dy, length + 1
        return length

    lines = [run(dx, dy) + 1 + run(-dx, -dy) for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))]
    return line_length in lines if INFO.get("RULE") == "1" else max(lines) >= line_length


def numbers(text: str) -> list[int]:
    return [int(part) for part in text.split(",")]


def play(board: Board, line_length: int, seconds: float) -> str:
    """Make choose_move's move and return it, or return an ERROR that says what is wrong."""
    if INFO.get("RULE", "0") not in ("0", "1"):
        return "ERROR only rules 0 (five or more win) and 1 (exactly five) are played"
    move = choose_move([row[:] for row in board], line_length, seconds)
    try:
        x, y = map(operator.index, move)
    except (TypeError, ValueError):
        shown = ascii(move).replace("\n", " ")
        return f"ERROR choose_move returned {shown:.60}, not two whole numbers (x, y)"
    if not (0 <= y < len(board) and 0 <= x < len(board[y])):
        return f"ERROR choose_move returned ({x}, {y}), which is outside the board"
    if board[y][x] != EMPTY:
        return f"ERROR choose_move returned ({x}, {y}), which is already taken"
    board[y][x] = ME
    return f"{x},{y}"


def seconds_for(board: Board) -> float:
    """Return the time for a move: within its own limit and a share of any clock."""
    moves_ahead = min(10, sum(row.count(EMPTY) for row in board) // 2 + 1)
    share = int(INFO.get("TIME_LEFT", 2**31)) / moves_ahead
    milliseconds = min(int(INFO.get("TIMEOUT_TURN", 1000)), share)
    return max(0, milliseconds) * 0.9 / 1000  # the rest is for answering


def take_stdout() -> TextIO:
    """Keep standard output for the protocol, and send every print to standard error."""
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return answers


def main() -> None:
    """Answer the manager's commands. Nothing here needs changing."""
    board: Board = []
    line_length, answers = 5, take_stdout()
    lines = (line.strip().upper() for line in sys.stdin if line.strip())
    for line in lines:
        command, _, rest = line.partition(" ")
        answer = "OK"
        if command == "END":
            return
        if command == "INFO":
            key, _, value = rest.partition(" ")
            INFO[key] = value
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
            answer = play(board, line_length, seconds_for(board))
        print(answer, file=answers, flush=True)


if __name__ == "__main__":
    main()
