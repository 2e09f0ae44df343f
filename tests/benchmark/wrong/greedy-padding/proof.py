print([121, 12])
