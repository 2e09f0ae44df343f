n, k = 100000, 50000
edges = [(1, v, v) for v in range(2, k + 2)]
edges += [(v, n, 10**6 - 2 * v) for v in range(2, k + 2)]
edges += [(n, v * 7919 % (n - 1) + 1, 1) for v in range(1, n)]
print(n, len(edges))
for edge in edges:
    print(*edge)
