import random

random.seed(1)
n, width = 100000, 8
edges = [(v, v + 1, 1) for v in range(1, n) if v % width]
edges += [(v, v + width, random.randint(1, 10**9)) for v in range(1, n - width + 1)]
random.shuffle(edges)
print(n, len(edges))
for edge in edges:
    print(*edge)
