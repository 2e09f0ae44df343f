# It has 1,344 divisors.
print(735134400, 1)
