impl Solution {
    pub fn drop_above(values: Vec<i32>, limit: i32) -> Vec<i32> {
        values.into_iter().filter(|value| *value <= limit).collect()
    }
}
