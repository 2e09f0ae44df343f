# Too slow: one round over every state for every state, with no early exit.
def solution(board):
    n = len(board)

    def free(y, x):
        return 0 <= y < n and 0 <= x < n and board[y][x] == 0

    def moves(a, b):
        for dy, dx in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            na, nb = (a[0] + dy, a[1] + dx), (b[0] + dy, b[1] + dx)
            if free(*na) and free(*nb):
                yield na, nb
                if na != b and nb != a:
                    yield min(a, na), max(a, na)
                    yield min(b, nb), max(b, nb)

    dist = {((0, 0), (0, 1)): 0}
    for _ in range(2 * n * n):
        for cur in list(dist):
            for nxt in moves(*cur):
                if nxt not in dist or dist[cur] + 1 < dist[nxt]:
                    dist[nxt] = dist[cur] + 1
    return min(d for robot, d in dist.items() if (n - 1, n - 1) in robot)
