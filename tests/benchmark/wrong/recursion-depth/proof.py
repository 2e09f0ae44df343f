# A rising path winds between walls of ones.
print(49, 50)
for i in range(49):
    row = [50 * i + j + 2 if i % 2 == 0 or j == 0 else 1 for j in range(50)]
    print(*(reversed(row) if i % 4 in (1, 2) else row))
