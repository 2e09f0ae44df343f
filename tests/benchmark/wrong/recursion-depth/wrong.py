# Recurses along the path, which can be deeper than Python's default limit.
n, m = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(n)]
memo = [[0] * m for _ in range(n)]


def longest(i, j):
    if not memo[i][j]:
        best = 0
        for x, y in (i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1):
            if 0 <= x < n and 0 <= y < m and a[x][y] > a[i][j]:
                best = max(best, longest(x, y))
        memo[i][j] = best + 1
    return memo[i][j]


print(max(longest(i, j) for i in range(n) for j in range(m)))
