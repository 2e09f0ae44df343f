# Fill the slots that a search for the key 1 visits, then ask for that key again and again.
n, size = 200000, 2**17
keys, slot = [size + 1], 6
for _ in range(43000):
    keys.append(slot or size)
    slot = (5 * slot + 1) % size
print(n)
print(*keys, *[1] * (n - len(keys)))
