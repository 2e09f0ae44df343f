# Counts integers in a dict, whose probing is predictable.
input()
count = {}
for x in map(int, input().split()):
    count[x] = count.get(x, 0) + 1
print(max(count.values()))
