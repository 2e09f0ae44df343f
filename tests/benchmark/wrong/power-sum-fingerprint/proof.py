print(3)
print(1, 5, 6)
print(2, 3, 7)
