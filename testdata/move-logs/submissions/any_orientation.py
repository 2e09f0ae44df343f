# Wrong: stops when the centres meet, even if the log lies across the target.
from collections import deque

n = int(input())
grid = [input().strip() for _ in range(n)]


def free(y, x):
    return 0 <= y < n and 0 <= x < n and grid[y][x] != "1"


def locate(mark):
    cells = [(y, x) for y in range(n) for x in range(n) if grid[y][x] == mark]
    return (*cells[1], int(cells[0][1] == cells[1][1]))


def moves(y, x, v):
    for ny, nx in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
        if all(free(ny + k * v, nx + k * (1 - v)) for k in (-1, 0, 1)):
            yield ny, nx, v
    if all(free(y + i, x + j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
        yield y, x, 1 - v


start, goal = locate("B"), locate("E")
dist = {start: 0}
queue = deque([start])
while queue:
    cur = queue.popleft()
    for nxt in moves(*cur):
        if nxt not in dist:
            dist[nxt] = dist[cur] + 1
            queue.append(nxt)
print(min((d for s, d in dist.items() if s[:2] == goal[:2]), default=0))
