"""Solves undo-meter by keeping every reading that can still come back."""


class Meter:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.readings = [0]

    def add(self, amount: int) -> None:
        self.readings.append(min(max(self.read() + amount, 0), self.limit))

    def undo(self) -> bool:
        if len(self.readings) == 1:
            return False
        self.readings.pop()
        return True

    def read(self) -> int:
        return self.readings[-1]
