print(2000, 3, 1)
