print(51)
print(*range(100000, 99900, -2), 99871)
