print("your answer")
