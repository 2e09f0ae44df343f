print(0, 0)
print(65536, 0)
print(0, 65536)
