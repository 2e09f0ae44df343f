n = int(input())
mod = 10**9 + 7
print((pow(2, n, mod) - n - 1) % mod)
