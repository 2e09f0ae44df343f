print(0, 0, 1, 2)
print(2, 4, 3, 6)
