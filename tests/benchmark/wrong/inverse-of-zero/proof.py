print(2, 1)
print(998244353, 5)
print(2, 2)
