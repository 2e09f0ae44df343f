print(100)
print(-1, *[0] * 99)
