class Echo:
    def __init__(self, start, label):
        self.sum = start

    def add(self, x):
        self.sum += x
