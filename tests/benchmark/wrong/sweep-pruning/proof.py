n = 150000
print(n)
for i in range(n):
    print(0, i * 1000)
