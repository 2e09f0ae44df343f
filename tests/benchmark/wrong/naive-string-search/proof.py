print("a" * 300000)
print("a" * 150000 + "b")
