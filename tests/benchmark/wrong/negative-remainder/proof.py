print(next(n for n in range(1, 200001) if pow(2, n, 10**9 + 7) <= n))
