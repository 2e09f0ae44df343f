n = 100000
print(n, n - 1)
for v in range(n - 1, 0, -1):
    print(v, n)
