struct Meter {
    limit: i32,
    reading: i32,
    changes: Vec<i32>,
}

impl Meter {
    fn new(limit: i32) -> Self {
        Meter { limit, reading: 0, changes: Vec::new() }
    }

    fn add(&mut self, amount: i32) {
        let change = amount.clamp(-self.reading, self.limit - self.reading);
        self.reading += change;
        self.changes.push(change);
    }

    fn undo(&mut self) -> bool {
        self.changes.pop().map(|change| self.reading -= change).is_some()
    }

    fn read(&self) -> i32 {
        self.reading
    }
}
