print(0, 0, 2)
print(3, 4, 3)
