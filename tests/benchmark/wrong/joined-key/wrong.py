# Joins the two coordinates into a key with nothing between them.
seen = set()
for _ in range(int(input())):
    x, y = input().split()
    seen.add(x + y)
print(len(seen))
