n, width = 120, 6
edges = [
    (u + 1, v + 1) for u in range(n) for v in range(n) if v // width == u // width + 1
]
print(n, len(edges))
for edge in edges:
    print(*edge)
