from collections import deque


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

    start = ((0, 0), (0, 1))
    dist = {start: 0}
    queue = deque([start])
    while queue:
        cur = queue.popleft()
        if (n - 1, n - 1) in cur:
            return dist[cur]
        for nxt in moves(*cur):
            if nxt not in dist:
                dist[nxt] = dist[cur] + 1
                queue.append(nxt)
    return -1
