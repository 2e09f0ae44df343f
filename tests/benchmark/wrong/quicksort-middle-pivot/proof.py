n = 300000
a = list(range(1, n + 1))
for i in range(2, n):
    a[i], a[i // 2] = a[i // 2], a[i]
print(n)
print(*a)
