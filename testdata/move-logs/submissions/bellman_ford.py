# Too slow: one round over every state for every state, with no early exit.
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
INF = 10**9
states = [(y, x, v) for y in range(n) for x in range(n) for v in (0, 1)]
dist = dict.fromkeys(states, INF)
dist[start] = 0
for _ in states:
    for cur in states:
        if dist[cur] < INF:
            for nxt in moves(*cur):
                dist[nxt] = min(dist[nxt], dist[cur] + 1)
print(dist[goal] if dist[goal] < INF else 0)
