print(2)
print(1, 23)
print(12, 3)
