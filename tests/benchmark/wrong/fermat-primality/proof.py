print(1)
print(41 * 61 * 101)
