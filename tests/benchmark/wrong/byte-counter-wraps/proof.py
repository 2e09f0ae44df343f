print(256)
print(*[0] * 256)
